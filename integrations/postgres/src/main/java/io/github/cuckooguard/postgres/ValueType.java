package io.github.cuckooguard.postgres;

import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column's logged text as a Java value.
 *
 * @param name for messages
 * @param columnTypes the base types that it can read. Their text is the same whatever the writer's settings
 * @param parser returns null if no value of the class can equal the text
 */
record ValueType(String name, Set<String> columnTypes, Function<String, @Nullable Object> parser) {
    private static final Set<String> NUMBERS = Set.of("int2", "int4", "int8", "numeric");
    private static final Set<String> UUIDS = Set.of("uuid", "text", "varchar", "bpchar", "citext");
    private static final Set<String> TEXTS =
            Set.of("int2", "int4", "int8", "numeric", "uuid", "text", "varchar", "bpchar", "citext", "bytea");

    static final ValueType TEXT = new ValueType("String", TEXTS, text -> text);

    private static final Map<Class<?>, ValueType> BY_CLASS = Map.of(
            Long.class, number("Long", BigDecimal::longValueExact),
            Integer.class, number("Integer", BigDecimal::intValueExact),
            Short.class, number("Short", BigDecimal::shortValueExact),
            Byte.class, number("Byte", BigDecimal::byteValueExact),
            BigInteger.class, number("BigInteger", BigDecimal::toBigIntegerExact),
            BigDecimal.class, number("BigDecimal", value -> value),
            String.class, TEXT,
            UUID.class, new ValueType("UUID", UUIDS, text -> UUID.fromString(text.strip())),
            byte[].class, new ValueType("byte[]", Set.of("bytea"), ValueType::bytes));

    static ValueType of(Class<?> type) {
        ValueType found = BY_CLASS.get(MethodType.methodType(type).wrap().returnType());
        if (found == null) {
            throw new IllegalArgumentException("key class " + type.getName() + " is not supported: use Long, Integer,"
                    + " Short, Byte, BigInteger, BigDecimal, String, UUID or byte[], a record of these, or the feed"
                    + " that takes a parser");
        }
        return found;
    }

    private static ValueType number(String name, Function<BigDecimal, Object> exactly) {
        return new ValueType(name, NUMBERS, text -> {
            try {
                return text.equals("NaN") || text.endsWith("Infinity") ? null : exactly.apply(new BigDecimal(text));
            } catch (ArithmeticException outOfRange) {
                return null;
            }
        });
    }

    private static byte[] bytes(String text) {
        return HexFormat.of().parseHex(text, "\\x".length(), text.length());
    }
}
