package io.github.cuckooguard.jdbc;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** BigDecimal and BigInteger keys. Their form is the number that the column would store. */
final class DecimalCodec implements Codec {
    /** A decimal of this many digits survives a trip through a double. */
    private static final MathContext DOUBLE_DIGITS = new MathContext(15);
    /** Keeps clear of the doubles that lose digits or overflow. */
    private static final int DOUBLE_EXPONENT = 290;
    /** Drivers write numbers out in full, so a key such as 1e999999999 is not sent. */
    private static final int LONGEST_SENT = 1000;

    private final boolean wholeKeys;
    private final boolean doubles;
    private final int scale;

    DecimalCodec(Column column, Class<?> keyClass) {
        Column.Kind kind = column.kind();
        this.wholeKeys = keyClass == BigInteger.class;
        this.doubles = kind == Column.Kind.LOOSE_INTEGER || kind == Column.Kind.LOOSE_DECIMAL;
        this.scale = doubles ? Column.UNLIMITED : kind == Column.Kind.DECIMAL ? column.size() : 0;
    }

    /** A scanned value as a number. NaN, infinity and the text or bytes that SQLite allows anywhere equal no key. */
    static @Nullable BigDecimal exactly(@Nullable Object value) {
        if (value instanceof Double real) {
            return Double.isFinite(real) ? new BigDecimal(real) : null;
        }
        return value instanceof Number ? new BigDecimal(value.toString()) : null;
    }

    @Override
    public @Nullable Object read(ResultSet row, int index) throws SQLException {
        // A driver may present a small integer as a Boolean, unless it is asked for a number.
        BigDecimal value = scale == 0 && !(row.getObject(index) instanceof Double)
                ? row.getBigDecimal(index)
                : exactly(row.getObject(index));
        if (value != null && doubles) {
            value = value.round(DOUBLE_DIGITS);
        }
        if (value == null || (doubles && !fitsDouble(value.stripTrailingZeros()))) {
            return null;
        }
        return wholeKeys ? value.toBigInteger() : value;
    }

    @Override
    public boolean canAsk(Object key) {
        return Math.abs((long) decimal(key).scale()) <= LONGEST_SENT;
    }

    @Override
    public List<Object> spellings(Object key) {
        BigDecimal value = decimal(key);
        return value.scale() > scale ? List.of(value, stored(value)) : List.of(value);
    }

    @Override
    public @Nullable Object fold(Object key) {
        BigDecimal form = stored(decimal(key)).stripTrailingZeros();
        return doubles && !fitsDouble(form) ? null : form.toString();
    }

    private BigDecimal stored(BigDecimal value) {
        if (value.scale() <= scale) {
            return value;
        }
        // Rounding a tiny number takes time in proportion to its exponent.
        boolean roundsToZero = (long) value.scale() - value.precision() > scale;
        return roundsToZero ? BigDecimal.ZERO : value.setScale(scale, RoundingMode.HALF_UP);
    }

    private static boolean fitsDouble(BigDecimal value) {
        return value.precision() <= DOUBLE_DIGITS.getPrecision() && Math.abs((long) value.scale()) < DOUBLE_EXPONENT;
    }

    private static BigDecimal decimal(Object key) {
        return key instanceof BigInteger whole ? new BigDecimal(whole) : (BigDecimal) key;
    }

    @Override
    public Object foldIdentity() {
        return List.of(doubles, scale);
    }
}
