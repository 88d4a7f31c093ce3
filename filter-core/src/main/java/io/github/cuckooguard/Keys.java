package io.github.cuckooguard;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.github.cuckooguard.internal.Generation;
import org.jspecify.annotations.Nullable;

/**
 * Turns one guard's keys into digests and exact forms.
 *
 * <p>Digests keep their meaning for the guard's life, so that a write can be carried into a later generation without
 * keeping its key. Each generation hashes them again with a seed of its own.
 */
final class Keys<K> {
    /** A key that is safe to keep, and to ask the source about later. */
    record Kept<K>(K key, long digest, Object exact) {}

    /** Larger keys are guarded like any other, but never kept. */
    static final int MAX_KEPT_BYTES = 1024;

    private final KeyType<K> type;
    private final boolean numbers;
    private final Hasher64 hasher;
    private final long salt;

    Keys(KeyType<K> type, long salt) {
        this.type = type;
        this.numbers = type instanceof PlainKeys.Numbers;
        this.hasher = Hashing.komihash5_0(salt);
        this.salt = salt;
    }

    KeyType<K> type() {
        return type;
    }

    /** Whether a digest alone identifies a key. */
    boolean areNumbers() {
        return numbers;
    }

    long digest(Object key) {
        // With several key types alive the call below cannot be inlined, which a long key would feel most.
        if (numbers && key instanceof Long number) {
            return PlainKeys.Numbers.digest(number, salt);
        }
        return type.digest(requireNonNull(key, "key"), hasher, salt);
    }

    long digestOfNumber(long key) {
        return numbers ? PlainKeys.Numbers.digest(key, salt) : digest(key);
    }

    /** The exact form of a key with this digest, or null if it cannot be kept. */
    @Nullable
    Object exact(Object key, long digest) {
        return numbers ? Generation.NUMBER : copy(key, digest);
    }

    /** Null if the key cannot be kept. {@code key} may be null if keys are numbers. */
    @Nullable
    Kept<K> keep(@Nullable Object key, long digest) {
        K copy = copy(key, digest);
        return copy == null ? null : new Kept<>(copy, digest, numbers ? Generation.NUMBER : copy);
    }

    /** A copy that is safe to keep, or null. {@code key} may be null if keys are numbers. */
    @SuppressWarnings("unchecked")
    @Nullable
    K copy(@Nullable Object key, long digest) {
        if (digest == KeyType.UNKNOWN) {
            return null;
        }
        if (type instanceof PlainKeys.Numbers<?> whole) {
            return (K) whole.keyOf(digest, salt);
        }
        try {
            return key == null || type.weight(key) > MAX_KEPT_BYTES ? null : type.copy(key);
        } catch (RuntimeException e) {
            // The user's function failed on this key, and not keeping it is always safe.
            return null;
        }
    }
}
