package io.github.cuckooguard.caffeine;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Named.named;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import com.github.benmanes.caffeine.cache.Policy.VarExpiration;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WritesTest {
    private static final Duration DAY = Duration.ofDays(1);

    private final Table table = new Table(guard -> guard.soleWriter().commitGrace(Duration.ofMinutes(10)));
    private final AsyncCache<Long, String> bare =
            Caffeine.newBuilder().expireAfter(new AfterADay()).buildAsync();
    private final AsyncCache<Long, String> async = GuardedCaffeine.wrap(bare, table.guard);
    private final Cache<Long, String> cache = async.synchronous();

    interface Write extends BiConsumer<AsyncCache<Long, String>, Long> {}

    @AfterEach
    void close() {
        table.close();
    }

    private static VarExpiration<Long, String> expiry(AsyncCache<Long, String> cache) {
        return cache.synchronous().policy().expireVariably().orElseThrow();
    }

    static Stream<Named<Write>> inserts() {
        return Stream.of(
                named("put", (c, k) -> c.synchronous().put(k, "v")),
                named("putAll", (c, k) -> c.synchronous().putAll(Map.of(k, "v"))),
                named("map put", (c, k) -> c.synchronous().asMap().put(k, "v")),
                named("map putAll", (c, k) -> c.synchronous().asMap().putAll(Map.of(k, "v"))),
                named("putIfAbsent", (c, k) -> c.synchronous().asMap().putIfAbsent(k, "v")),
                named("computeIfAbsent", (c, k) -> c.synchronous().asMap().computeIfAbsent(k, key -> "v")),
                named("compute", (c, k) -> c.synchronous().asMap().compute(k, (key, old) -> "v")),
                named("merge", (c, k) -> c.synchronous().asMap().merge(k, "v", String::concat)),
                named("put of a future", (c, k) -> c.put(k, completedFuture("v"))),
                named("map put of a future", (c, k) -> c.asMap().put(k, completedFuture("v"))),
                named(
                        "expiring put",
                        (c, k) -> assertThat(expiry(c).put(k, "v", DAY)).isNull()),
                named(
                        "expiring putIfAbsent",
                        (c, k) -> assertThat(expiry(c).putIfAbsent(k, "v", DAY)).isNull()),
                named(
                        "expiring compute",
                        (c, k) -> assertThat(expiry(c).compute(k, (key, old) -> "v", DAY))
                                .isEqualTo("v")));
    }

    static Stream<Named<Write>> replacements() {
        return Stream.of(
                named("replace", (c, k) -> c.synchronous().asMap().replace(k, "v")),
                named("replace if equal", (c, k) -> c.synchronous().asMap().replace(k, "?", "v")),
                named("replaceAll", (c, k) -> c.synchronous().asMap().replaceAll((key, old) -> "v")),
                named("computeIfPresent", (c, k) -> c.synchronous().asMap().computeIfPresent(k, (key, old) -> "v")),
                named("setValue", (c, k) -> c.synchronous().asMap().entrySet().forEach(entry -> entry.setValue("v"))));
    }

    @ParameterizedTest
    @MethodSource("inserts")
    void storedKeyStaysAdmittedAcrossARebuildUntilItsRowIsCommitted(Write write) {
        write.accept(async, table.absent);
        assertThat(bare.synchronous().getIfPresent(table.absent)).isEqualTo("v");

        cache.invalidateAll();
        table.guard.rebuild().join();
        table.rows.put(table.absent, "committed");

        assertThat(cache.get(table.absent, table::load)).isEqualTo("committed");
    }

    @ParameterizedTest
    @MethodSource("replacements")
    void replacingAPlaceholderDeclaresTheKey(Write write) {
        bare.synchronous().put(table.absent, "?");

        write.accept(async, table.absent);

        assertThat(cache.getIfPresent(table.absent)).isEqualTo("v");
        assertThat(table.guard.mightExist(table.absent)).isTrue();
    }

    @Test
    void computeIfAbsentCreatesWithTheKeyAlreadyDeclared() {
        String value = cache.asMap().computeIfAbsent(table.absent, key -> "admitted: " + table.guard.mightExist(key));

        assertThat(value).isEqualTo("admitted: true");
    }

    @Test
    void getInsideAWriteCreates() {
        try (var write = table.guard.beginWrite(table.absent)) {
            assertThat(cache.get(table.absent, key -> "created")).isEqualTo("created");
        }
    }

    @Test
    void functionThatStoresItsRowAndThenThrowsLeavesTheKeyAdmitted() {
        assertThatIllegalStateException()
                .isThrownBy(() -> cache.asMap().computeIfAbsent(table.absent, key -> {
                    table.rows.put(key, "stored");
                    throw new IllegalStateException();
                }));

        assertThat(cache.get(table.absent, table::load)).isEqualTo("stored");
        assertThat(table.guard.stats().openWrites()).isZero();
    }

    @Test
    void writeOfAFutureStaysOpenUntilItCompletes() {
        CompletableFuture<String> put = new CompletableFuture<>();
        CompletableFuture<String> computed = new CompletableFuture<>();
        async.put(table.absent, put);
        assertThat(async.asMap().computeIfAbsent(table.alsoAbsent, key -> computed))
                .isSameAs(computed);
        assertThat(table.guard.stats().openWrites()).isEqualTo(2);

        put.complete("v");
        computed.cancel(false);

        assertThat(table.guard.stats().openWrites()).isZero();
    }

    private static final class AfterADay implements Expiry<Long, String> {
        @Override
        public long expireAfterCreate(Long key, String value, long now) {
            return DAY.toNanos();
        }

        @Override
        public long expireAfterUpdate(Long key, String value, long now, long remaining) {
            return remaining;
        }

        @Override
        public long expireAfterRead(Long key, String value, long now, long remaining) {
            return remaining;
        }
    }
}
