package io.github.cuckooguard.micrometer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.cuckooguard.GuardMode;
import io.github.cuckooguard.GuardState;
import io.github.cuckooguard.KeyFeed;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.KeyType;
import io.github.cuckooguard.KeyWrite;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class KeyGuardMetricsTest {
    private static final Path PAGE = Path.of("../../docs/operations.md");

    private final MeterRegistry registry = new SimpleMeterRegistry();
    private final AtomicBoolean broken = new AtomicBoolean();
    private final KeySource<Long> source = KeySource.of(
            KeyType.longs(),
            sink -> {
                if (broken.get()) {
                    throw new IOException("down");
                }
                List.of(1L, 2L, 3L).forEach(sink);
            },
            key -> key >= 1 && key <= 3);
    private final KeyGuard<Long> guard = KeyGuard.builder(source)
            .name("products")
            .soleWriter()
            .settlingTime(Duration.ZERO)
            .build();

    @BeforeEach
    void bind() {
        new KeyGuardMetrics(guard).bindTo(registry);
        await().atMost(Duration.ofSeconds(60)).until(() -> guard.stats().rebuilds() == 1);
    }

    @AfterEach
    void close() {
        guard.close();
    }

    @Test
    void theOperatorsPageListsEveryState() throws IOException {
        String page = Files.readString(PAGE);
        assertThat(GuardState.values()).allSatisfy(state -> assertThat(page).contains("| `" + state + "` |"));
    }

    @Test
    void countsDenialsShadowDenialsAndFalsePositives() {
        guard.candidates(new long[] {1, 10, 11});
        guard.recordLoad(1L, false);
        guard.setMode(GuardMode.SHADOW);
        guard.mightExist(12L);
        guard.recordLoad(12L, true);

        assertThat(value("denials")).isEqualTo(2);
        assertThat(value("shadow.denials")).isEqualTo(1);
        assertThat(value("wrong.denials")).isEqualTo(1);
        assertThat(value("false.positives")).isEqualTo(1);
        assertThat(value("false.positive.rate.observed")).isEqualTo(0.25);
    }

    @Test
    void showsTheTableAndOpenWrites() {
        assertThat(value("keys")).isEqualTo(3);
        assertThat(value("generation")).isEqualTo(1);
        assertThat(value("memory")).isPositive();
        assertThat(value("last.rebuild.duration")).isStrictlyBetween(0.0, 30.0);
        KeyWrite<Long> write = guard.beginWrite(4L);
        assertThat(value("writes.open")).isEqualTo(1);
        write.close();
        assertThat(value("writes.open")).isZero();
    }

    @Test
    void exactlyOneStateIsSet() {
        assertThat(value("state", "state", "denying")).isEqualTo(1);
        assertThat(value("standing.aside")).isZero();
        guard.suspend();
        assertThat(registry.get("cuckoo.guard.state").gauges())
                .filteredOn(gauge -> gauge.value() == 1)
                .extracting(gauge -> gauge.getId().getTag("state"))
                .containsExactly("suspended");
        assertThat(value("standing.aside")).isEqualTo(1);
    }

    @Test
    void countsRebuildsByResult() {
        broken.set(true);
        assertThatThrownBy(() -> guard.rebuild().join()).hasRootCauseMessage("down");
        assertThat(value("rebuilds", "result", "success")).isEqualTo(1);
        assertThat(value("rebuilds", "result", "failure")).isPositive();
    }

    @Test
    void onlyAGuardWithAFeedHasALag() {
        KeyFeed<Long> feed = () -> new KeyFeed.Reader<>() {
            @Override
            public void catchUp(KeyFeed.Changes<Long> changes) {}

            @Override
            public void close() {}
        };
        try (KeyGuard<Long> follower =
                KeyGuard.builder(source).name("orders").following(feed).build()) {
            new KeyGuardMetrics(follower, Tags.of("region", "eu")).bindTo(registry);
            assertThat(registry.get("cuckoo.guard.feed.lag").timeGauges())
                    .extracting(gauge -> gauge.getId().getTags())
                    .containsExactly(List.of(Tag.of("guard", "orders"), Tag.of("region", "eu")));
        }
    }

    @Test
    void theOperatorsPageListsEveryMeter() throws IOException {
        String page = Files.readString(PAGE);
        registry.forEachMeter(meter ->
                assertThat(page).contains("`" + meter.getId().getName().substring("cuckoo.guard.".length()) + "`"));
    }

    @Test
    void theAlertsUseNamesThatPrometheusIsGiven() throws IOException {
        PrometheusMeterRegistry prometheus = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        new KeyGuardMetrics(guard).bindTo(prometheus);
        String scrape = prometheus.scrape();
        assertThat(Pattern.compile("cuckoo_guard_\\w+")
                        .matcher(Files.readString(PAGE))
                        .results())
                .isNotEmpty()
                .allSatisfy(name -> assertThat(scrape).contains(name.group() + "{guard=\"products\""));
    }

    private double value(String name, String... tags) {
        return registry.get("cuckoo.guard." + name)
                .tag("guard", "products")
                .tags(tags)
                .meter()
                .measure()
                .iterator()
                .next()
                .getValue();
    }
}
