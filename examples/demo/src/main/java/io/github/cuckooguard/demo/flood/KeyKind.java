package io.github.cuckooguard.demo.flood;

import io.github.cuckooguard.jdbc.JdbcColumn;
import java.math.BigDecimal;
import java.math.BigInteger;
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

    static KeyKind<?> of(JdbcColumn column) {
        Class<?> type = column.keyClass();
        if (type == Integer.class || type == Long.class) {
            return INTEGERS;
        } else if (type == BigInteger.class || type == BigDecimal.class) {
            return DECIMALS;
        } else if (type == UUID.class) {
            return UUIDS;
        } else if (type == String.class) {
            return TEXT;
        }
        throw new IllegalArgumentException("--key-column " + column.quotedColumn()
                + " is binary; the demo needs a column of numbers, UUIDs or text.");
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
