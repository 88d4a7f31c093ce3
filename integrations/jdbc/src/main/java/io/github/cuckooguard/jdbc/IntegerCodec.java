package io.github.cuckooguard.jdbc;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Long, Integer, Short and Byte keys. */
final class IntegerCodec implements Codec {
    private final Column.Kind kind;
    private final Class<?> keyClass;

    IntegerCodec(Column column, Class<?> keyClass) {
        this.kind = column.kind();
        this.keyClass = keyClass;
    }

    /** Passes on the value in the current row without boxing it, if it is a whole number. */
    void read(ResultSet row, int index, LongConsumer keys) throws SQLException {
        switch (kind) {
            case INT, LONG -> {
                long value = row.getLong(index);
                if (value != 0 || !row.wasNull()) {
                    keys.accept(value);
                }
            }
            case UNSIGNED_LONG -> {
                String digits = row.getString(index);
                if (digits != null) {
                    keys.accept(Long.parseUnsignedLong(digits));
                }
            }
            default -> {
                Object value = row.getObject(index);
                if (value instanceof Long || value instanceof Integer) {
                    keys.accept(((Number) value).longValue());
                } else {
                    offerIfWhole(DecimalCodec.exactly(value), keys);
                }
            }
        }
    }

    @Override
    public @Nullable Object read(ResultSet row, int index) throws SQLException {
        var key = new Object[1];
        read(row, index, value -> key[0] = box(value));
        return key[0];
    }

    private static void offerIfWhole(@Nullable BigDecimal value, LongConsumer keys) {
        if (value != null && value.compareTo(BigDecimal.valueOf(value.longValue())) == 0) {
            keys.accept(value.longValue());
        }
    }

    /** Null if the class cannot hold the value, which then equals no key. */
    private @Nullable Number box(long value) {
        Number boxed = value;
        if (keyClass == Integer.class) {
            boxed = (int) value;
        } else if (keyClass == Short.class) {
            boxed = (short) value;
        } else if (keyClass == Byte.class) {
            boxed = (byte) value;
        }
        return boxed.longValue() == value ? boxed : null;
    }

    /** The upper half of an unsigned column is held in a {@code long} as negative numbers. */
    @Override
    public List<Object> spellings(Object key) {
        long value = ((Number) key).longValue();
        return List.of(
                kind == Column.Kind.UNSIGNED_LONG && value < 0 ? new BigDecimal(Long.toUnsignedString(value)) : value);
    }
}
