package io.github.cuckooguard.caffeine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.stats.CacheStats;
import io.github.cuckooguard.GuardMode;
import io.github.cuckooguard.caffeine.ReadCall.Lookup;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Caches with and without statistics take different paths, so each call runs on both. */
@ParameterizedClass(name = "{0}, statistics {1}")
@MethodSource("calls")
class EveryReadCallTest {
    private final Table table = new Table();
    private final AtomicLong nanos = new AtomicLong();

    @Parameter(0)
    ReadCall call;

    @Parameter(1)
    boolean statistics;

    static Stream<Arguments> calls() {
        return Stream.of(ReadCall.values())
                .flatMap(call -> Stream.of(Arguments.of(call, false), Arguments.of(call, true)));
    }

    @AfterEach
    void close() {
        table.close();
    }

    private Caffeine<Object, Object> caffeine() {
        Caffeine<Object, Object> builder = Caffeine.newBuilder().ticker(nanos::get);
        return statistics ? builder.recordStats() : builder;
    }

    private Lookup<String> lookup(Caffeine<Object, Object> builder) {
        return call.on(builder, table::load, table.guard, null);
    }

    private void passMinutes(long minutes) {
        nanos.addAndGet(Duration.ofMinutes(minutes).toNanos());
    }

    @Test
    void deniedKeyIsNeitherLoadedNorCached() {
        Lookup<String> lookup = lookup(caffeine());

        assertThat(lookup.get(table.absent)).isNull();
        assertThat(table.loads).isEmpty();
        assertThat(lookup.bare().estimatedSize()).isZero();
    }

    @Test
    void existingKeyIsLoadedOnce() {
        Lookup<String> lookup = lookup(caffeine());

        assertThat(lookup.get(1)).isEqualTo("one");
        assertThat(lookup.get(1)).isEqualTo("one");
        assertThat(table.loads).containsExactly(Set.of(1L));
    }

    @Test
    void cachedEntryWinsOverTheGuard() {
        Lookup<String> lookup = lookup(caffeine());
        lookup.bare().put(table.absent, "cached");

        assertThat(lookup.get(table.absent)).isEqualTo("cached");
    }

    @Test
    void expiredEntryOfADeniedKeyIsNotReloaded() {
        Lookup<String> lookup = lookup(caffeine().expireAfterWrite(Duration.ofMinutes(1)));
        lookup.bare().put(table.absent, "cached");
        passMinutes(2);

        assertThat(lookup.get(table.absent)).isNull();
        assertThat(table.loads).isEmpty();
    }

    @Test
    void eachGetCountsOnceAndADenialIsAMissWithNoLoad() {
        Lookup<String> lookup = lookup(caffeine());
        lookup.get(1);
        lookup.get(1);
        lookup.get(table.absent);
        lookup.get(table.alsoAbsent);

        assertThat(lookup.bare().stats())
                .usingRecursiveComparison()
                .ignoringFields("totalLoadTime")
                .isEqualTo(statistics ? CacheStats.of(1, 3, 1, 0, 0, 0, 0) : CacheStats.empty());
    }

    @Test
    void hitCountsAsAnAccess() {
        Lookup<String> lookup = lookup(caffeine().expireAfterAccess(Duration.ofMinutes(3)));
        for (int i = 0; i < 4; i++) {
            lookup.get(1);
            passMinutes(2);
        }

        assertThat(table.loads).hasSize(1);
    }

    @Test
    void hitStartsARefresh() {
        Lookup<String> lookup = lookup(caffeine().refreshAfterWrite(Duration.ofMinutes(1)));
        lookup.get(1);
        table.rows.put(1L, "uno");
        passMinutes(2);
        lookup.get(1);

        assertThat(lookup.bare().policy().getIfPresentQuietly(1L)).isEqualTo("uno");
    }

    @Test
    void deniedKeyGivesThePlaceholder() {
        Lookup<Optional<String>> lookup =
                call.on(caffeine(), key -> Optional.ofNullable(table.load(key)), table.guard, Optional.empty());

        assertThat(lookup.get(table.absent)).isEmpty();
        assertThat(table.loads).isEmpty();
        assertThat(lookup.bare().estimatedSize()).isZero();
    }

    @Test
    void loadThatFindsNothingIsAFalsePositiveAndAHitIsNoLoad() {
        Lookup<String> lookup = lookup(caffeine());
        lookup.get(1);
        lookup.get(1);

        assertThat(lookup.get(Table.FALSE_POSITIVE)).isNull();
        assertThat(table.guard.stats().falsePositives()).isEqualTo(1);
    }

    @Test
    void loadedPlaceholderIsAFalsePositive() {
        Lookup<String> lookup = call.on(caffeine(), key -> table.rows.getOrDefault(key, "?"), table.guard, "?");
        lookup.get(1);

        assertThat(lookup.get(Table.FALSE_POSITIVE)).isEqualTo("?");
        assertThat(table.guard.stats().falsePositives()).isEqualTo(1);
    }

    @Test
    void failedLoadReachesTheCallerAndIsNoFalsePositive() {
        Lookup<String> lookup = call.on(
                caffeine(),
                key -> {
                    // The one kind of failure that Caffeine does not log.
                    throw new CancellationException("down");
                },
                table.guard,
                null);

        assertThatThrownBy(() -> lookup.get(1)).hasStackTraceContaining("down");
        assertThat(table.guard.stats().falsePositives()).isZero();
    }

    @Test
    void guardThatStandsAsideLetsEveryKeyLoad() {
        table.guard.setMode(GuardMode.OFF);
        table.rows.put(table.absent, "undeclared");

        assertThat(lookup(caffeine()).get(table.absent)).isEqualTo("undeclared");
    }
}
