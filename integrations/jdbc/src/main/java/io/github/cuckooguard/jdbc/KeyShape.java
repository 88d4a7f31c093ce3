package io.github.cuckooguard.jdbc;

import io.github.cuckooguard.KeyType;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** How a Java key is taken apart into the values of its columns, and put together from them. */
final class KeyShape<K> {
    /** One value of a composite key. */
    record Member<K>(
            Class<?> type,
            Function<? super K, ? extends @Nullable Object> getter,
            @Nullable ToLongFunction<K> unboxed) {
        Member(Class<?> type, Function<? super K, ? extends @Nullable Object> getter) {
            this(type, getter, null);
        }
    }

    private static final Set<Class<?>> UNBOXED = Set.of(long.class, int.class, short.class, byte.class);

    private final List<Member<K>> members;
    private final List<KeyPart> parts;
    private final Function<List<Object>, K> creator;
    private final KeyType<K> keyType;

    @SuppressWarnings("unchecked") // A part's type is that of its member's values, which for a simple key is K.
    private KeyShape(Class<K> keyClass, List<Member<K>> members, Function<List<Object>, K> creator, boolean simple) {
        this.members = List.copyOf(members);
        this.parts = members.stream().map(member -> new KeyPart(member.type())).toList();
        this.creator = creator;
        if (simple) {
            KeyPart part = parts.get(0);
            keyType = ((KeyType<K>) part.keyType()).copiedBy(key -> part.canAsk(key) ? key : null);
        } else {
            var composite = KeyType.composite(keyClass);
            for (int i = 0; i < parts.size(); i++) {
                Member<K> member = members.get(i);
                composite = member.unboxed() != null
                        ? composite.longPart(member.unboxed())
                        : composite.part(member.getter()::apply, (KeyType<Object>)
                                parts.get(i).keyType());
            }
            keyType = composite.build().copiedBy(this::copy);
        }
    }

    /** A key that is one column's value, or a record with a component for each column. */
    @SuppressWarnings("unchecked") // The codec of a simple key reads values of its class.
    static <K> KeyShape<K> of(Class<K> keyClass) {
        return keyClass.isRecord()
                ? ofRecord(keyClass)
                : new KeyShape<>(
                        keyClass, List.of(new Member<K>(keyClass, key -> key)), values -> (K) values.get(0), true);
    }

    static <K> KeyShape<K> of(Class<K> keyClass, List<Member<K>> members, Function<List<Object>, K> creator) {
        return new KeyShape<>(keyClass, members, creator, false);
    }

    private static <K> KeyShape<K> ofRecord(Class<K> keyClass) {
        RecordComponent[] components = keyClass.getRecordComponents();
        try {
            var members = new ArrayList<Member<K>>();
            for (RecordComponent component : components) {
                Method accessor = component.getAccessor();
                accessor.setAccessible(true);
                MethodHandle getter = MethodHandles.lookup().unreflect(accessor);
                Class<?> type = component.getType();
                members.add(
                        new Member<K>(type, key -> call(getter, key), UNBOXED.contains(type) ? unboxed(getter) : null));
            }
            Constructor<K> constructor = keyClass.getDeclaredConstructor(
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            MethodHandle create = MethodHandles.lookup()
                    .unreflectConstructor(constructor)
                    .asSpreader(Object[].class, components.length);
            return of(keyClass, members, values -> keyClass.cast(call(create, values.toArray())));
        } catch (ReflectiveOperationException | InaccessibleObjectException e) {
            throw new RefusedKeyException(
                    "record " + keyClass.getName() + " cannot be read: open its package, or describe it with"
                            + " column(name, type, getter) and keyFactory",
                    e);
        }
    }

    private static Object call(MethodHandle method, Object argument) {
        try {
            return method.invoke(argument);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    private static <K> ToLongFunction<K> unboxed(MethodHandle getter) {
        MethodHandle asLong = getter.asType(MethodType.methodType(long.class, Object.class));
        return key -> {
            try {
                return (long) asLong.invokeExact((Object) key);
            } catch (Throwable e) {
                throw new IllegalStateException(e);
            }
        };
    }

    /**
     * The guard audits and confirms only the keys that it can copy. So this type copies no key that the database cannot
     * be asked about: the cautious "yes" of a confirm would look to the audit like a writer that bypasses the guard.
     */
    KeyType<K> keyType() {
        return keyType;
    }

    List<KeyPart> parts() {
        return parts;
    }

    /**
     * The key with these values, or null if there is none. A composite key may have null parts, because a loader can
     * find it with IS NULL, unless its class rejects them.
     */
    @Nullable
    K create(@Nullable Object[] values) {
        List<Object> list = Arrays.asList(values);
        try {
            return creator.apply(list);
        } catch (NullPointerException | IllegalArgumentException e) {
            if (list.contains(null)) {
                return null;
            }
            throw e;
        }
    }

    @Nullable
    Object value(K key, int part) {
        return members.get(part).getter().apply(key);
    }

    private @Nullable K copy(K key) {
        var values = new Object[parts.size()];
        for (int i = 0; i < values.length; i++) {
            Object value = value(key, i);
            if (!parts.get(i).canAsk(value)) {
                return null;
            }
            values[i] = value instanceof byte[] bytes ? bytes.clone() : value;
        }
        return creator.apply(Arrays.asList(values));
    }
}
