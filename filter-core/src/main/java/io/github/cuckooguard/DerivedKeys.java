package io.github.cuckooguard;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.Hasher64;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Keys that are compared by values derived from them: the parts of a composite key, or a normal form. */
final class DerivedKeys<K> extends KeyType<K> {
    interface Part<K> {
        long digest(K key, Hasher64 hasher, long salt);

        default long weight(K key) {
            return Long.BYTES;
        }
    }

    private final Part<K>[] parts;
    private final Function<K, @Nullable K> copier;

    @SuppressWarnings("unchecked")
    DerivedKeys(Class<K> keyClass, List<Part<K>> parts, Function<K, @Nullable K> copier) {
        super(keyClass);
        this.parts = (Part<K>[]) parts.toArray(new Part<?>[0]);
        this.copier = copier;
    }

    static <K> Part<K> longPart(ToLongFunction<K> getter) {
        requireNonNull(getter, "getter");
        return (key, hasher, salt) -> PlainKeys.Numbers.digest(getter.applyAsLong(key), salt);
    }

    static <K, P> Part<K> part(Function<K, @Nullable P> getter, KeyType<P> type, boolean nullIsUnknown) {
        requireNonNull(getter, "getter");
        requireNonNull(type, "type");
        return new Part<>() {
            @Override
            public long digest(K key, Hasher64 hasher, long salt) {
                P value = getter.apply(key);
                if (value == null) {
                    return nullIsUnknown ? UNKNOWN : Long.rotateLeft(salt, 32);
                }
                return type.digest(value, hasher, salt);
            }

            @Override
            public long weight(K key) {
                P value = getter.apply(key);
                return value == null ? 0 : type.weight(value);
            }
        };
    }

    @Override
    public KeyType<K> copiedBy(UnaryOperator<K> copy) {
        return new DerivedKeys<>(keyClass(), List.of(parts), requireNonNull(copy, "copy"));
    }

    @Override
    long digest(Object key, Hasher64 hasher, long salt) {
        if (!keyClass().isInstance(key)) {
            return UNKNOWN;
        }
        K typed = keyClass().cast(key);
        try {
            long digest = parts[0].digest(typed, hasher, salt);
            for (int i = 1; i < parts.length && digest != UNKNOWN; i++) {
                long part = parts[i].digest(typed, hasher, salt);
                digest = part == UNKNOWN ? UNKNOWN : PlainKeys.join(digest, part);
            }
            return digest;
        } catch (RuntimeException e) {
            // The user's function failed on this key. The guard fails no lookup and no write for that.
            return UNKNOWN;
        }
    }

    @Override
    long weight(Object key) {
        long weight = 0;
        for (Part<K> part : parts) {
            weight += part.weight(keyClass().cast(key));
        }
        return Math.max(weight, PlainKeys.sizeOf(key));
    }

    @Override
    @Nullable
    K copy(Object key) {
        return key instanceof byte[] bytes
                ? keyClass().cast(bytes.clone())
                : copier.apply(keyClass().cast(key));
    }
}
