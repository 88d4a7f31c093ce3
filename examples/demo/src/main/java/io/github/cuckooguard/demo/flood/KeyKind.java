package io.github.cuckooguard.demo.flood;

import java.math.BigDecimal;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * What the demo needs to know about a type of key.
 *
 * @param parse reads a line of a lookups file, or throws IllegalArgumentException
 * @param madeUp given the table's greatest key and a serial number from 1, a key that is unlikely to exist
 */
record KeyKind<K>(Class<K> type, String description, Function<String, K> parse, BiFunction<K, Integer, K> madeUp) {
    static final KeyKind<Long> INTEGERS =
            new KeyKind<>(Long.class, "a whole number", Long::valueOf, (greatest, serial) -> greatest + serial);
    static final KeyKind<BigDecimal> DECIMALS = new KeyKind<>(
            BigDecimal.class,
            "a number",
            BigDecimal::new,
            (greatest, serial) -> greatest.add(BigDecimal.valueOf(serial)));
    static final KeyKind<UUID> UUIDS =
            new KeyKind<>(UUID.class, "a UUID", KeyKind::parseUuid, (greatest, serial) -> UUID.randomUUID());
    static final KeyKind<String> TEXT =
            new KeyKind<>(String.class, "text", line -> line, (greatest, serial) -> "absent-" + serial);

    static KeyKind<?> of(ResultSetMetaData column) throws SQLException {
        if ("uuid".equalsIgnoreCase(column.getColumnTypeName(1))) {
            return UUIDS;
        }
        if (column.getColumnTypeName(1).contains("citext")) {
            return TEXT;
        }
        return switch (column.getColumnType(1)) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> INTEGERS;
            case Types.DECIMAL, Types.NUMERIC -> DECIMALS;
            case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.NCHAR, Types.NVARCHAR -> TEXT;
            default ->
                throw new IllegalArgumentException("--key-column " + column.getColumnName(1) + " has the type "
                        + column.getColumnTypeName(1) + "; the demo needs a column of numbers, UUIDs or text.");
        };
    }

    /** The JDK would read a line that was cut short as another UUID. */
    private static UUID parseUuid(String line) {
        UUID key = UUID.fromString(line);
        if (!key.toString().equalsIgnoreCase(line)) {
            throw new IllegalArgumentException();
        }
        return key;
    }
}
