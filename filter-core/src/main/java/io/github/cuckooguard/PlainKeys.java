package io.github.cuckooguard;

import com.dynatrace.hash4j.hashing.Hasher64;
import io.github.cuckooguard.internal.CuckooTable;
import java.util.UUID;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The key types that are compared as they are. */
final class PlainKeys {
    static final Numbers<Long> LONGS = new Numbers<>(Long.class, value -> value);
    static final Numbers<Integer> INTS =
            new Numbers<>(Integer.class, value -> value == (int) value ? (int) value : null);

    static final KeyType<String> STRINGS = new KeyType<>(String.class) {
        @Override
        long digest(Object key, Hasher64 hasher, long salt) {
            return key instanceof String text ? TextDigest.of(text, hasher) : UNKNOWN;
        }

        @Override
        long weight(Object key) {
            return sizeOf(key);
        }

        @Override
        String copy(Object key) {
            return (String) key;
        }
    };

    static final KeyType<UUID> UUIDS = new KeyType<>(UUID.class) {
        @Override
        long digest(Object key, Hasher64 hasher, long salt) {
            return key instanceof UUID id
                    ? join(id.getMostSignificantBits() ^ salt, id.getLeastSignificantBits())
                    : UNKNOWN;
        }

        @Override
        long weight(Object key) {
            return 2L * Long.BYTES;
        }

        @Override
        UUID copy(Object key) {
            return (UUID) key;
        }
    };

    static final KeyType<byte[]> BYTES = new KeyType<>(byte[].class) {
        @Override
        long digest(Object key, Hasher64 hasher, long salt) {
            return key instanceof byte[] bytes ? hasher.hashBytesToLong(bytes) : UNKNOWN;
        }

        @Override
        long weight(Object key) {
            return sizeOf(key);
        }

        @Override
        byte[] copy(Object key) {
            return ((byte[]) key).clone();
        }
    };

    private PlainKeys() {}

    /** The digest of two values, of which the first is salted. Like any digest, it is hashed again before use. */
    static long join(long salted, long next) {
        // The next value may be a join itself, and a plain sum would let the two first parts swap places.
        return CuckooTable.mix(salted) + next * 0x9e3779b97f4a7c15L;
    }

    /** The bytes in text or an array, and 0 for anything else. */
    static long sizeOf(Object key) {
        if (key instanceof String text) {
            return (long) Character.BYTES * text.length();
        }
        return key instanceof byte[] bytes ? bytes.length : 0;
    }

    /** Whole numbers. A digest is the number with the salt flipped in, so it identifies its key. */
    static final class Numbers<K extends Number> extends KeyType<K> {
        private final LongFunction<@Nullable K> box;

        private Numbers(Class<K> keyClass, LongFunction<@Nullable K> box) {
            super(keyClass);
            this.box = box;
        }

        static long digest(long key, long salt) {
            return key ^ salt;
        }

        @Override
        long digest(Object key, Hasher64 hasher, long salt) {
            boolean whole =
                    key instanceof Long || key instanceof Integer || key instanceof Short || key instanceof Byte;
            return whole ? digest(((Number) key).longValue(), salt) : UNKNOWN;
        }

        /** The key with this digest, or null if it is out of the type's range. */
        @Nullable
        K keyOf(long digest, long salt) {
            return box.apply(digest ^ salt);
        }

        @Override
        long weight(Object key) {
            return Long.BYTES;
        }

        @Override
        @Nullable
        K copy(Object key) {
            return box.apply(((Number) key).longValue());
        }
    }
}
