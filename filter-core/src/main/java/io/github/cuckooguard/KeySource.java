package io.github.cuckooguard;

import static java.util.Objects.requireNonNull;

import java.util.List;

/**
 * The authority on which keys exist.
 *
 * <p>The guard calls a source on its own threads, never in a caller's transaction, and may check keys while a scan
 * runs. Every method must read committed state on the primary: a replica or an old snapshot misses new keys.
 *
 * @param <K> the type of the keys
 */
public interface KeySource<K> {
    /** Which keys this source takes as equal. */
    KeyType<K> keyType();

    /**
     * Emits every key that exists from the start of this call to its end, or throws. It may repeat keys, and emit keys
     * that do not exist. A scan that cannot finish must not return as if it had. The message of an exception is logged if
     * it comes before the first key; a later one might quote a key, and is logged only at TRACE.
     */
    void scan(KeySink<K> sink) throws Exception;

    /**
     * Whether the key exists. Throw when in doubt: a wrong "no" denies the key, and the audit takes a wrong "yes" for a
     * writer that bypasses the guard.
     */
    boolean contains(K key) throws Exception;

    /** How many keys {@link #containsEach} checks with one query. */
    default int batchSize() {
        return 1;
    }

    /** {@link #contains} for each of at most {@link #batchSize} keys, in their order. */
    default boolean[] containsEach(List<K> keys) throws Exception {
        boolean[] found = new boolean[keys.size()];
        for (int i = 0; i < found.length; i++) {
            found[i] = contains(keys.get(i));
        }
        return found;
    }

    /** A source made of two functions. */
    static <K> KeySource<K> of(KeyType<K> keyType, Scanner<K> scanner, Checker<K> checker) {
        requireNonNull(keyType, "keyType");
        requireNonNull(scanner, "scanner");
        requireNonNull(checker, "checker");
        return new KeySource<>() {
            @Override
            public KeyType<K> keyType() {
                return keyType;
            }

            @Override
            public void scan(KeySink<K> sink) throws Exception {
                scanner.scan(sink);
            }

            @Override
            public boolean contains(K key) throws Exception {
                return checker.contains(key);
            }
        };
    }

    /**
     * {@link KeySource#scan} as a function.
     *
     * @param <K> the type of the keys
     */
    @FunctionalInterface
    interface Scanner<K> {
        void scan(KeySink<K> sink) throws Exception;
    }

    /**
     * {@link KeySource#contains} as a function.
     *
     * @param <K> the type of the keys
     */
    @FunctionalInterface
    interface Checker<K> {
        boolean contains(K key) throws Exception;
    }
}
