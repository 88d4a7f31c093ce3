package io.github.cuckooguard.cdi.internal;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.cdi.Guard;
import jakarta.enterprise.inject.spi.InjectionPoint;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;

/** Reads what an injection point marked {@link Guard} asks for. */
final class Requests {
    private Requests() {}

    static String guardName(InjectionPoint point) {
        return point.getQualifiers().stream()
                .filter(Guard.class::isInstance)
                .map(qualifier -> ((Guard) qualifier).value())
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("Name the guard with @Guard at " + point));
    }

    /** The guard, if the first argument of the wanted type, a guard or a cache, is its key class. */
    @SuppressWarnings("unchecked") // Checked here.
    static <K> KeyGuard<K> guard(Guards guards, String name, Type wanted) {
        KeyGuard<?> guard = guards.get(name);
        Class<?> keyClass = guard.keyType().keyClass();
        Class<?> asked = argument(wanted, 0);
        if (asked != Object.class && asked != keyClass) {
            throw new IllegalArgumentException("the keys of the guard \"" + name + "\" are " + keyClass.getTypeName()
                    + ", not " + asked.getTypeName());
        }
        return (KeyGuard<K>) guard;
    }

    /** The class of a type argument; {@code Object} if it is left open. */
    static Class<?> argument(Type type, int index) {
        return type instanceof ParameterizedType generic ? raw(generic.getActualTypeArguments()[index]) : Object.class;
    }

    static Class<?> raw(Type type) {
        Type raw = type instanceof ParameterizedType generic ? generic.getRawType() : type;
        return raw instanceof Class<?> known ? known : Object.class;
    }
}
