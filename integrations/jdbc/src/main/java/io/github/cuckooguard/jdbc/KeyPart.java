package io.github.cuckooguard.jdbc;

import io.github.cuckooguard.KeyType;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One column's share of a key. A guard needs its key type at once, while the column's equality may be learned much
 * later, so the type folds through this object. Until then, and whenever the equality is found changed, no key has a form
 * and every lookup is admitted.
 */
final class KeyPart {
    private static final Set<Class<?>> INTEGERS = Set.of(Long.class, Integer.class, Short.class, Byte.class);
    private static final Set<Class<?>> DECIMALS = Set.of(BigDecimal.class, BigInteger.class);
    private static final Set<Class<?>> OTHERS = Set.of(String.class, UUID.class, byte[].class);

    private final Class<?> keyClass;
    private volatile @Nullable Codec folding;
    private volatile @Nullable Runnable learn;
    private volatile boolean confirmable;
    private @Nullable Column first;
    private @Nullable Object foldIdentity;

    KeyPart(Class<?> keyClass) {
        if (!supports(keyClass)) {
            throw new RefusedKeyException("key class " + keyClass.getName() + " is not supported: use Long, Integer,"
                    + " Short, Byte, BigInteger, BigDecimal, String, UUID or byte[], or a record of these");
        }
        this.keyClass = boxed(keyClass);
    }

    private static boolean supports(Class<?> keyClass) {
        Class<?> boxed = boxed(keyClass);
        return INTEGERS.contains(boxed) || DECIMALS.contains(boxed) || OTHERS.contains(boxed);
    }

    private static Class<?> boxed(Class<?> type) {
        return MethodType.methodType(type).wrap().returnType();
    }

    Class<?> keyClass() {
        return keyClass;
    }

    KeyType<?> keyType() {
        if (keyClass == Long.class) {
            return KeyType.longs();
        } else if (keyClass == Integer.class) {
            return KeyType.ints();
        } else if (keyClass == UUID.class) {
            return KeyType.uuids();
        } else if (keyClass == byte[].class) {
            return KeyType.normalized(byte[].class, KeyType.bytes(), key -> (byte[]) fold(key));
        } else if (INTEGERS.contains(keyClass)) {
            return KeyType.normalized(keyClass, KeyType.ints(), key -> ((Number) key).intValue());
        }
        return KeyType.normalized(keyClass, KeyType.strings(), key -> (String) fold(key));
    }

    /** Says what to do when a key needs a form before the column's equality was ever learned. */
    void learnBy(Runnable action) {
        learn = action;
    }

    private @Nullable Object fold(Object key) {
        Codec codec = folding;
        if (codec != null) {
            return codec.fold(key);
        }
        Runnable action = learn;
        if (action != null) {
            action.run();
        }
        return null;
    }

    /** Whether the database's answer about this value can be taken at its word. */
    boolean canAsk(@Nullable Object value) {
        Codec codec = folding;
        return value != null && codec != null && confirmable && codec.canAsk(value);
    }

    /** Learns the column's equality, or checks that it is still what was learned. */
    synchronized Codec bind(String label, Column column, Description keys) {
        try {
            Codec codec = codec(label, column, keys.exact(), keys.normalizer());
            if (foldIdentity == null) {
                foldIdentity = codec.foldIdentity();
                first = column;
                confirmable = keys.isConfirmable();
                learn = null;
            } else if (!foldIdentity.equals(codec.foldIdentity())) {
                throw new RefusedKeyException(label + " (" + column.type() + ") was altered and now compares"
                        + " differently: restart the application, or build a new source and guard");
            }
            folding = codec;
            return codec;
        } catch (RefusedKeyException e) {
            // The serving filter was built on the old equality, and outlives a failed scan.
            folding = null;
            throw e;
        }
    }

    private Codec codec(
            String label, Column column, boolean exact, @Nullable UnaryOperator<@Nullable String> normalizer) {
        Column.Kind kind = column.kind();
        String subject = label + " (" + column.type() + ") cannot be guarded";
        boolean vouchedFor = exact || (normalizer != null && keyClass == String.class);
        if (column.doubt() != null && !vouchedFor) {
            throw new RefusedKeyException(subject + ": " + column.doubt() + ". On JdbcKeySource.builder, give a"
                    + " normalizer that maps equal keys to one String, or state exactComparison() if only identical"
                    + " keys are equal");
        }
        if (keyClass == String.class && (kind.isText() || vouchedFor)) {
            return new TextCodec(column, first == null ? column : first, normalizer);
        } else if (INTEGERS.contains(keyClass) && kind.isNumber()) {
            return new IntegerCodec(column, keyClass);
        } else if (DECIMALS.contains(keyClass) && kind.isNumber()) {
            return new DecimalCodec(column, keyClass);
        } else if (keyClass == byte[].class && kind.keyClass() == byte[].class) {
            return new BytesCodec(column);
        } else if (keyClass == UUID.class && kind.keyClass() == byte[].class && !exact) {
            throw new RefusedKeyException(subject + " with UUID keys: the order of the bytes is unknown. Use byte[]"
                    + " keys, or state exactComparison() on JdbcKeySource.builder if the most significant comes first");
        } else if (keyClass == UUID.class && !kind.isNumber()) {
            return new UuidCodec(column);
        }
        throw new RefusedKeyException(subject + " with " + keyClass.getSimpleName() + " keys: the database would"
                + " convert them, so that different keys find one row. Use "
                + kind.keyClass().getSimpleName() + " keys");
    }
}
