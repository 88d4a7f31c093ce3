package io.github.cuckooguard.benchmarks.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import com.google.common.hash.Funnel;
import com.google.common.hash.PrimitiveSink;
import io.github.cuckooguard.KeyType;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.LongFunction;

/** A kind of key, as an endless sequence. A source of n keys holds the first n, and all later ones are absent. */
public enum Shape {
    /** Random 64-bit numbers. */
    LONG,
    /** Ids from a database sequence. */
    SERIAL,
    /** Codes of 13 characters, such as {@code sku-10000002s}. */
    STRING,
    /** Addresses of 14 to 36 characters, whose length cannot be predicted. */
    EMAIL,
    /** 200 characters, of which the first 191 never differ. */
    URL,
    /** Random UUIDs. */
    RANDOM_UUID,
    /** A record of a number and a short text. */
    COMPOSITE;

    /** The composite key. */
    public record Order(long tenant, String code) {}

    /** What each contender needs to know of the keys. */
    public record Keys(KeyType<Object> type, Funnel<Object> funnel, LongFunction<Object> at) {}

    private static final Hasher64 SCRAMBLE = Hashing.komihash5_0();
    private static final long NINE_DIGITS = Long.parseLong("100000000", 36);
    private static final String PREFIX = "/categories".repeat(17);

    public boolean isNumber() {
        return this == LONG || this == SERIAL;
    }

    public long numberAt(long index) {
        return this == SERIAL ? index + 1 : SCRAMBLE.hashLongToLong(index);
    }

    public Keys keys() {
        return switch (this) {
            case LONG, SERIAL -> keys(KeyType.longs(), (key, sink) -> sink.putLong(key), this::numberAt);
            case STRING -> keys(KeyType.strings(), (key, sink) -> sink.putString(key, UTF_8), this::codeAt);
            case EMAIL -> keys(KeyType.strings(), (key, sink) -> sink.putString(key, UTF_8), this::emailAt);
            case URL -> keys(KeyType.strings(), (key, sink) -> sink.putString(key, UTF_8), i -> PREFIX + codeAt(i));
            case RANDOM_UUID -> keys(KeyType.uuids(), Shape::funnelUuid, i -> new UUID(numberAt(i), numberAt(~i)));
            case COMPOSITE ->
                keys(
                        KeyType.composite(Order.class)
                                .longPart(Order::tenant)
                                .part(Order::code, KeyType.strings())
                                .build(),
                        Shape::funnelOrder,
                        i -> new Order(i % 1000, codeAt(i)));
        };
    }

    private static void funnelUuid(UUID id, PrimitiveSink sink) {
        sink.putLong(id.getMostSignificantBits()).putLong(id.getLeastSignificantBits());
    }

    private static void funnelOrder(Order order, PrimitiveSink sink) {
        sink.putLong(order.tenant()).putString(order.code(), UTF_8);
    }

    private String codeAt(long index) {
        return "sku-" + Long.toString(NINE_DIGITS + index, 36);
    }

    private String emailAt(long index) {
        return "n".repeat((int) numberAt(index) & 15) + "." + Long.toString(index, 36) + "@example.org";
    }

    @SuppressWarnings("unchecked")
    private static <K> Keys keys(KeyType<K> type, BiConsumer<K, PrimitiveSink> into, LongFunction<K> at) {
        Funnel<Object> funnel = (key, sink) -> into.accept((K) key, sink);
        return new Keys((KeyType<Object>) type, funnel, (LongFunction<Object>) at);
    }
}
