package io.github.cuckooguard.postgres;

import java.lang.reflect.Constructor;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Makes a key from the texts of its columns. */
final class KeyParser<K> {
    private interface Creator<K> {
        @Nullable
        K create(@Nullable String[] texts) throws ReflectiveOperationException;
    }

    private final IntFunction<ValueType> types;
    private final Creator<K> creator;

    private KeyParser(IntFunction<ValueType> types, Creator<K> creator) {
        this.types = types;
        this.creator = creator;
    }

    static <K> KeyParser<K> of(Function<List<@Nullable String>, @Nullable K> parser) {
        return new KeyParser<>(column -> ValueType.TEXT, texts -> parser.apply(Arrays.asList(texts)));
    }

    @SuppressWarnings("unchecked") // A value type makes values of the class that it was chosen by.
    static <K> KeyParser<K> of(Class<K> keyClass, int columns) {
        int needed = keyClass.isRecord() ? keyClass.getRecordComponents().length : 1;
        if (columns != needed) {
            throw new IllegalArgumentException("a " + keyClass.getSimpleName() + " key needs " + needed
                    + " column(s), not " + columns + ": give one column, or a record with a component for each");
        }
        if (keyClass.isRecord()) {
            return ofRecord(keyClass);
        }
        ValueType type = ValueType.of(keyClass);
        return new KeyParser<>(
                column -> type,
                texts -> texts[0] == null ? null : (K) type.parser().apply(texts[0]));
    }

    private static <K> KeyParser<K> ofRecord(Class<K> keyClass) {
        Class<?>[] classes = Arrays.stream(keyClass.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new);
        List<ValueType> types = Arrays.stream(classes).map(ValueType::of).toList();
        Constructor<K> constructor;
        try {
            constructor = keyClass.getDeclaredConstructor(classes);
            constructor.setAccessible(true);
        } catch (NoSuchMethodException | InaccessibleObjectException e) {
            throw new IllegalArgumentException(
                    "record " + keyClass.getName() + " cannot be created: open its package, or give a parser", e);
        }
        return new KeyParser<>(types::get, texts -> {
            var values = new Object[texts.length];
            for (int i = 0; i < values.length; i++) {
                values[i] = texts[i] == null ? null : types.get(i).parser().apply(texts[i]);
            }
            try {
                return constructor.newInstance(values);
            } catch (IllegalArgumentException | ReflectiveOperationException e) {
                if (Arrays.asList(values).contains(null)) {
                    return null; // The record takes no null there, so nobody can look this row up.
                }
                throw e;
            }
        });
    }

    ValueType type(int column) {
        return types.apply(column);
    }

    /** Null if no key can equal the row. */
    @Nullable
    K parse(@Nullable String[] texts) {
        try {
            return creator.create(texts);
        } catch (RuntimeException | ReflectiveOperationException e) {
            // The cause is left out, because its message would show the key.
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw new IllegalStateException("A logged value is not a valid key ("
                    + cause.getClass().getSimpleName() + "). Choose a key class that can hold every row's key.");
        }
    }
}
