package io.github.cuckooguard.annotations.spi;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the keys in a parameter or a result. Each is an element, or a property of an element, of that value. */
final class Keys {
    private enum Shape {
        ONE,
        OPTIONAL,
        ITERABLE,
        ARRAY,
        MAP
    }

    private final Shape shape;
    private final ResolvedType element;
    private final Property property;

    private Keys(Shape shape, ResolvedType element, String path, Class<?> keyClass) {
        this.shape = shape;
        this.element = element;
        this.property = new Property(element, path);
        if (!property.type().is(keyClass)) {
            throw new IllegalArgumentException("the guard's keys are " + keyClass.getTypeName() + " but "
                    + (path.isEmpty() ? "the key here" : "the property \"" + path + "\"") + " is "
                    + property.type().raw().getTypeName()
                    + "; use the same type, or name the property that holds the key");
        }
    }

    static Keys in(ResolvedType type, String path, Class<?> keyClass) {
        // A key may itself be an array or a list.
        if (path.isEmpty() && type.is(keyClass)) {
            return new Keys(Shape.ONE, type, path, keyClass);
        }
        if (type.raw().isArray()) {
            return new Keys(Shape.ARRAY, type.component(), path, keyClass);
        }
        if (type.is(Iterable.class)) {
            return new Keys(Shape.ITERABLE, type.argumentOf(Iterable.class), path, keyClass);
        }
        if (type.is(Map.class)) {
            return new Keys(Shape.MAP, type.argumentOf(Map.class), path, keyClass);
        }
        if (type.is(Optional.class)) {
            return new Keys(Shape.OPTIONAL, type.argumentOf(Optional.class), path, keyClass);
        }
        return new Keys(Shape.ONE, type, path, keyClass);
    }

    /** As {@link #in}, but null for a type that holds no keys. */
    static @Nullable Keys ifIn(ResolvedType type, String path, Class<?> keyClass) {
        try {
            return in(type, path, keyClass);
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    boolean isMany() {
        return shape != Shape.ONE && shape != Shape.OPTIONAL;
    }

    /** False for an iterable that may be a cursor, which reading would use up. */
    boolean canReread(@Nullable Object value) {
        return shape != Shape.ITERABLE || value == null || value instanceof Collection;
    }

    Class<?> elementClass() {
        return element.raw();
    }

    /** The key of a value that holds at most one. */
    @Nullable
    Object one(@Nullable Object value) {
        return keyOf(shape == Shape.OPTIONAL && value instanceof Optional<?> optional ? optional.orElse(null) : value);
    }

    @Nullable
    Object keyOf(@Nullable Object element) {
        return property.read(element);
    }

    /** The elements in order, null ones included. A null value has none. */
    List<@Nullable Object> elements(@Nullable Object value) {
        List<@Nullable Object> elements = new ArrayList<>();
        if (value != null) {
            switch (shape) {
                case ONE -> elements.add(value);
                case OPTIONAL -> ((Optional<?>) value).ifPresent(elements::add);
                case ITERABLE -> ((Iterable<?>) value).forEach(elements::add);
                case MAP -> elements.addAll(((Map<?, ?>) value).keySet());
                case ARRAY -> {
                    for (int i = 0; i < Array.getLength(value); i++) {
                        elements.add(Array.get(value, i));
                    }
                }
            }
        }
        return elements;
    }

    /** The keys of those elements that have one. */
    List<Object> keysOf(List<@Nullable Object> elements) {
        List<Object> keys = new ArrayList<>(elements.size());
        for (Object each : elements) {
            Object key = keyOf(each);
            if (key != null) {
                keys.add(key);
            }
        }
        return keys;
    }
}
