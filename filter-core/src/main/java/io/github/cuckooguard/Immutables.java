package io.github.cuckooguard;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Set;
import java.util.UUID;

/** Tells, from its class, whether a key can never change. In doubt it can. */
final class Immutables {
    // Immutable, though they cache values in fields that are not final.
    private static final Set<Class<?>> KNOWN = Set.of(String.class, UUID.class, BigInteger.class, BigDecimal.class);
    private static final int MAX_DEPTH = 4;

    private static final ClassValue<Boolean> VERDICTS = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return hasFixedState(type);
        }
    };

    private Immutables() {}

    static boolean isImmutable(Object key) {
        return VERDICTS.get(key.getClass());
    }

    static boolean hasFixedState(Class<?> type) {
        return hasFixedState(type, MAX_DEPTH);
    }

    private static boolean hasFixedState(Class<?> type, int depth) {
        if (isValue(type)) {
            return true;
        }
        if (type.isArray() || depth == 0) {
            return false;
        }
        for (Class<?> level = type; level != null; level = level.getSuperclass()) {
            for (Field field : level.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !isFixed(field, depth)) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean isFixed(Field field, int depth) {
        Class<?> type = field.getType();
        return Modifier.isFinal(field.getModifiers())
                && (isValue(type) || (Modifier.isFinal(type.getModifiers()) && hasFixedState(type, depth - 1)));
    }

    private static boolean isValue(Class<?> type) {
        return type.isPrimitive() || Enum.class.isAssignableFrom(type) || KNOWN.contains(type);
    }
}
