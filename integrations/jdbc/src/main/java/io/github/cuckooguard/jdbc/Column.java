package io.github.cuckooguard.jdbc;

import java.math.BigDecimal;
import java.util.UUID;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What a database says about a column.
 *
 * @param type the database's name for the type, for messages
 * @param size the greatest length of text or bytes, or the scale of a decimal; else {@link #UNLIMITED}
 * @param truncates whether a write that is too long can be cut short instead of failing
 * @param characters the code points that text is sure to keep
 * @param fold how text compares, as far as is known
 * @param doubt why the column's equality is unknown, if it is
 */
record Column(
        String type,
        Kind kind,
        int size,
        boolean truncates,
        IntPredicate characters,
        TextFold fold,
        @Nullable String doubt) {
    static final int UNLIMITED = Integer.MAX_VALUE;

    enum Kind {
        INT(Integer.class),
        LONG(Long.class),
        UNSIGNED_LONG(Long.class),
        DECIMAL(BigDecimal.class),
        /** Declared as an integer, but each value has its own type, and fractions are stored as doubles. */
        LOOSE_INTEGER(Long.class),
        /** Behaves as {@link #LOOSE_INTEGER}. */
        LOOSE_DECIMAL(BigDecimal.class),
        TEXT(String.class),
        PADDED_TEXT(String.class),
        NATIVE_UUID(UUID.class),
        /** Holds UUIDs as text, and is not safe for other strings. */
        TEXT_UUID(UUID.class),
        BYTES(byte[].class),
        PADDED_BYTES(byte[].class),
        OTHER(String.class);

        private final Class<?> keyClass;

        Kind(Class<?> keyClass) {
            this.keyClass = keyClass;
        }

        Class<?> keyClass() {
            return keyClass;
        }

        boolean isText() {
            return this == TEXT || this == PADDED_TEXT;
        }

        boolean isNumber() {
            return Number.class.isAssignableFrom(keyClass);
        }
    }

    static Column of(String type, Kind kind) {
        return of(type, kind, UNLIMITED);
    }

    static Column of(String type, Kind kind, int size) {
        return new Column(type, kind, size, false, c -> true, TextFold.EXACT, null);
    }

    static Column other(String type) {
        return of(type, Kind.OTHER).doubting("it is not known which values of this type are equal");
    }

    Column folding(TextFold newFold) {
        return new Column(type, kind, size, truncates, characters, newFold, doubt);
    }

    Column doubting(String reason) {
        return new Column(type, kind, size, truncates, characters, fold, reason);
    }

    Column truncating() {
        return new Column(type, kind, size, true, characters, fold, doubt);
    }

    Column holding(IntPredicate codePoints) {
        return new Column(type, kind, size, truncates, codePoints, fold, doubt);
    }

    /** The length to which a write can be cut. */
    int cutAt() {
        return truncates ? size : UNLIMITED;
    }
}
