package io.github.cuckooguard.micrometer;

import io.github.cuckooguard.GuardState;
import io.github.cuckooguard.GuardStats;
import io.github.cuckooguard.KeyGuard;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.binder.BaseUnits;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Publishes one guard as meters named {@code cuckoo.guard.*}, with its name in the tag {@code guard}. The meters read
 * the guard when they are polled, so they add nothing to a lookup.
 */
public final class KeyGuardMetrics implements MeterBinder {
    private static final String PREFIX = "cuckoo.guard.";

    private final KeyGuard<?> guard;
    private final Tags tags;

    public KeyGuardMetrics(KeyGuard<?> guard) {
        this(guard, Tags.empty());
    }

    /** Adds the given tags to every meter. */
    public KeyGuardMetrics(KeyGuard<?> guard, Iterable<Tag> tags) {
        this.guard = guard;
        this.tags = Tags.concat(tags, "guard", guard.name());
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        Stream.of(
                        counter("denials", "Lookups answered as absent", GuardStats::denials),
                        counter("shadow.denials", "Lookups that shadow mode would deny", GuardStats::shadowDenials),
                        counter("wrong.denials", "Denied keys that were found to exist", GuardStats::wrongDenials),
                        counter("false.positives", "Admitted keys that were not found", GuardStats::falsePositives),
                        counter("audits", "Denied keys checked against the source", GuardStats::audits),
                        counter("rebuilds", "Finished rebuilds", GuardStats::rebuilds)
                                .tag("result", "success"),
                        counter("rebuilds", "Finished rebuilds", GuardStats::failedRebuilds)
                                .tag("result", "failure"))
                .forEach(counter -> counter.register(registry));
        Stream.of(
                        gauge(
                                "standing.aside",
                                "1 while the guard has no answer of its own",
                                stats -> stats.status().state().standsAside() ? 1 : 0),
                        gauge("generation", "The number of the table in use", GuardStats::generation),
                        gauge("keys", "Keys in the table and its overflow set", GuardStats::keys),
                        gauge("load", "The share of the table's slots in use", GuardStats::load),
                        gauge("overflow.keys", "Keys that found no room in the table", GuardStats::overflowKeys),
                        gauge("memory", "The size of the table and its sets", GuardStats::bytes)
                                .baseUnit(BaseUnits.BYTES),
                        gauge(
                                "false.positive.rate.expected",
                                "The share of absent keys that the table should admit",
                                GuardStats::expectedFalsePositiveRate),
                        gauge(
                                "false.positive.rate.observed",
                                "The share of absent keys admitted since the start",
                                GuardStats::observedFalsePositiveRate),
                        gauge("writes.open", "Writes that have begun and not ended", GuardStats::openWrites))
                .forEach(gauge -> gauge.register(registry));
        for (GuardState state : GuardState.values()) {
            Gauge.builder(PREFIX + "state", guard, each -> each.status().state() == state ? 1 : 0)
                    .description("1 for the state that the guard is in")
                    .tags(tags)
                    .tag("state", state.name().toLowerCase(Locale.ROOT))
                    .register(registry);
        }
        Stream.of(
                        time("generation.age", "The time since the table was put in use", GuardStats::generationAge),
                        time(
                                "last.rebuild.duration",
                                "The length of the last good rebuild",
                                GuardStats::lastRebuildTime),
                        time("writes.oldest.age", "The age of the oldest open write", GuardStats::oldestOpenWrite))
                .forEach(gauge -> gauge.register(registry));
        if (guard.followsFeed()) {
            time("feed.lag", "The time since the last complete catch-up began", KeyGuardMetrics::feedLag)
                    .register(registry);
        }
    }

    private static Duration feedLag(GuardStats stats) {
        return Objects.requireNonNullElse(stats.feedLag(), Duration.ZERO);
    }

    private FunctionCounter.Builder<?> counter(String name, String description, ToDoubleFunction<GuardStats> value) {
        return FunctionCounter.builder(PREFIX + name, guard, each -> value.applyAsDouble(each.stats()))
                .description(description)
                .tags(tags);
    }

    private Gauge.Builder<?> gauge(String name, String description, ToDoubleFunction<GuardStats> value) {
        return Gauge.builder(PREFIX + name, guard, each -> value.applyAsDouble(each.stats()))
                .description(description)
                .tags(tags);
    }

    private TimeGauge.Builder<?> time(String name, String description, Function<GuardStats, Duration> value) {
        return TimeGauge.builder(PREFIX + name, guard, TimeUnit.NANOSECONDS, each ->
                        (double) value.apply(each.stats()).toNanos())
                .description(description)
                .tags(tags);
    }
}
