package io.github.cuckooguard.jcache;

import java.lang.reflect.Field;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads what a provider keeps private. Nothing is ever set. */
final class Fields {
    private Fields() {}

    /** The first matching field that may be read, from the object's own class upwards. */
    static Optional<Field> first(Object owner, Predicate<Field> test) {
        for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (test.test(field) && field.trySetAccessible()) {
                    return Optional.of(field);
                }
            }
        }
        return Optional.empty();
    }

    static @Nullable Object value(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new LinkageError("A field made accessible is not", e);
        }
    }
}
