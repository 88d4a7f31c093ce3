package io.github.cuckooguard.caffeine;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Works out what a cache's loader gives for a key that does not exist. */
final class AbsentValue {
    private static final Map<Class<?>, Object> EMPTY = Map.of(
            Optional.class, Optional.empty(),
            OptionalInt.class, OptionalInt.empty(),
            OptionalLong.class, OptionalLong.empty(),
            OptionalDouble.class, OptionalDouble.empty());

    private AbsentValue() {}

    /**
     * Reads the variable arguments of {@code wrap}. A cache does not reveal its value type, but the compiler gives even
     * an empty argument array that type.
     */
    @SuppressWarnings("unchecked") // EMPTY maps a class to an instance of it
    static <V extends @Nullable Object> @Nullable V of(V @Nullable [] given) {
        if (given == null) {
            return null;
        }
        if (given.length > 1) {
            throw new IllegalArgumentException("absent has " + given.length
                    + " values; pass only the one that the loader gives for an absent key");
        }
        return given.length == 1 ? given[0] : (V) EMPTY.get(given.getClass().getComponentType());
    }
}
