package io.github.cuckooguard.config;

import static io.github.cuckooguard.config.Texts.PLAIN;
import static io.github.cuckooguard.config.Texts.named;
import static io.github.cuckooguard.config.Texts.ready;
import static io.github.cuckooguard.config.Texts.settings;
import static io.github.cuckooguard.config.Texts.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cuckooguard.GuardBuilder;
import io.github.cuckooguard.GuardMode;
import io.github.cuckooguard.KeyFeed;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySink;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.KeyType;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GuardSettingsTest {
    private static final String SOURCE = "source=" + OneKey.class.getName();

    @Test
    void eachSettingMakesItsBuilderCall() {
        OneKey source = new OneKey();
        GuardBuilder<Long> fromText = settings(
                        "writes=" + SecondKey.class.getName(),
                        "max-lag=11ms",
                        "mode=Shadow",
                        "expected-keys=12",
                        "false-positive-rate=1%",
                        "max-memory=13MB",
                        "commit-grace=14s",
                        "settling-time=15s",
                        "rebuild-every=16m",
                        "min-rebuild-interval=17s",
                        "scan-timeout=18s",
                        "feed-timeout=19ms",
                        "max-catch-ups-per-second=20",
                        "audit=false",
                        "jmx=false ")
                .builder(source, PLAIN);

        assertThat(fromText)
                .usingRecursiveComparison()
                .isEqualTo(KeyGuard.builder(source)
                        .name("products")
                        .following(new SecondKey())
                        .maxLag(Duration.ofMillis(11))
                        .mode(GuardMode.SHADOW)
                        .expectedKeys(12)
                        .falsePositiveRate(0.01)
                        .maxMemory(13 << 20)
                        .commitGrace(Duration.ofSeconds(14))
                        .settlingTime(Duration.ofSeconds(15))
                        .rebuildEvery(Duration.ofMinutes(16))
                        .minRebuildInterval(Duration.ofSeconds(17))
                        .scanTimeout(Duration.ofSeconds(18))
                        .feedTimeout(Duration.ofMillis(19))
                        .maxCatchUpsPerSecond(20)
                        .audit(false)
                        .jmx(false));
    }

    @Test
    void everyBuilderMethodHasASetting() {
        assertThat(Arrays.stream(GuardBuilder.class.getMethods())
                        .filter(method -> method.getReturnType() == GuardBuilder.class)
                        .map(method ->
                                method.getName().replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT))
                        .filter(name -> !GuardSettings.names().contains(name)))
                .containsExactlyInAnyOrder("name", "sole-writer", "following");
    }

    @Test
    void startsAGuardOverANestedClassWrittenAsInSourceCode() {
        try (var guard = ready(PLAIN, "source=" + OneKey.class.getCanonicalName(), "writes=Sole-Writer")) {
            assertThat(guard.name()).isEqualTo("products");
            assertThat(guard.candidates(List.of(1L, 2L))).containsExactly(1L);
        }
    }

    @Test
    void followsAFeedClass() {
        try (var guard = ready(PLAIN, SOURCE, "writes=" + SecondKey.class.getName(), "feed-timeout=1m")) {
            assertThat(guard.candidates(List.of(1L, 2L, 3L))).containsExactly(1L, 2L);
        }
    }

    @Test
    void aContainerSuppliesTheInstance() {
        OneKey bean = new OneKey();
        Resources container = new Resources() {
            @Override
            public <T> T instance(Class<T> type) {
                return type.cast(bean);
            }
        };

        assertThat(settings(SOURCE).source(container, null)).isSameAs(bean);
    }

    @Test
    void aGuardsNameMayHoldDotsAndSettingNames() {
        Map<String, GuardSettings> guards = GuardSettings.parseAll(
                Map.of(
                        "cuckoo-guard.com.shop.Product.mode", "off",
                        "cuckoo-guard.mode.jdbc.table", "t",
                        "cuckoo-guard.provider", "skipped"),
                List.of("cuckoo-guard.provider"));

        assertThat(guards).containsOnlyKeys("com.shop.Product", "mode");
        assertThat(guards.get("mode").hasSource()).isTrue();
        assertThat(guards.get("com.shop.Product").hasSource()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "cuckoo-guard.products.maxLag,         cuckoo-guard.products.max-lag",
        "cuckoo-guard.products.max.lag,        cuckoo-guard.products.max-lag",
        "cuckoo-guard.products.table,          cuckoo-guard.products.jdbc.table",
        "cuckoo-guard.products.jdbc.mode,      cuckoo-guard.products.mode",
        "cuckoo-guard.products.jdbc.pasword,   cuckoo-guard.products.jdbc.password",
        "cuckoo-guard.com.shop.Product.wrties, cuckoo-guard.com.shop.Product.writes",
        "cuckoo.products.mode,                 cuckoo-guard.products.mode",
        "cuckooguard.products.mode,            cuckoo-guard.products.mode",
        "products.mode,                        cuckoo-guard.products.mode",
        "cuckoo-guard.mode,                    cuckoo-guard.<name>.mode",
        "cuckoo-guard.provder,                 cuckoo-guard.provider"
    })
    void anUnknownKeyNamesTheNearestAndNotItsValue(String key, String nearest) {
        assertThatThrownBy(() -> GuardSettings.parseAll(Map.of(key, "secret"), List.of("cuckoo-guard.provider")))
                .isInstanceOf(SettingsException.class)
                .hasMessage("Unknown setting " + key + "; the nearest valid one is " + nearest);
    }

    @Test
    void readsOneGuardsSettingsByTheirShortNames() {
        assertThat(GuardSettings.parse("products", Map.of("mode", "off")))
                .hasToString("[cuckoo-guard.products.mode=off]");
        assertThatThrownBy(() -> GuardSettings.parse("products", Map.of("mood", "off")))
                .hasMessageEndingWith("is cuckoo-guard.products.mode");
    }

    @Test
    void writesHasNoDefault() {
        assertThatThrownBy(() -> start(PLAIN, SOURCE))
                .hasMessageContainingAll("cuckoo-guard.products.writes is missing", "sole-writer", "postgres");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mode=deny                           | products.source is missing
            mode=                               | products.mode is empty
            max-lag=1s                          | max-lag=1s: applies only to a feed
            source=com.shop.Missing             | source=com.shop.Missing: no such class
            source=java.lang.String             | must implement io.github.cuckooguard.KeySource
            source=io.github.cuckooguard.KeySource | public constructor without parameters
            source=io.github.cuckooguard.config.GuardSettingsTest.Broken | its constructor threw java.lang.IllegalStateException: down
            jdbc.column=id                      | products.jdbc.table is missing
            jdbc.table=product                  | products.jdbc.column is missing
            """)
    void incompleteSettingsAreRefused(String line, String message) {
        assertThatThrownBy(() -> start(PLAIN, "writes=sole-writer", line))
                .isInstanceOf(SettingsException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aTableBesideAnotherSourceIsRefused() {
        assertThatThrownBy(() -> start(PLAIN, SOURCE, "writes=sole-writer", "jdbc.table=t"))
                .hasMessageContaining("jdbc.table=t: has no effect");
        assertThatThrownBy(() -> settings("writes=sole-writer", "jdbc.table=t").builder(new OneKey(), PLAIN))
                .hasMessageContaining("jdbc.table=t: has no effect");
    }

    @Test
    void aSoleWriterMissesTheWritesOfAnotherGuardOnItsTable() {
        GuardSettings byId = named("by-id", "writes=sole-writer", "jdbc.table=account", "jdbc.column=id");

        assertThat(named("by-mail", "writes=sole-writer", "jdbc.table=ACCOUNT", "jdbc.column=mail")
                        .missesWritesOf(byId))
                .isTrue();
        assertThat(named("by-mail", "writes=postgres", "jdbc.table=account").missesWritesOf(byId))
                .isFalse();
        assertThat(named("orders", "writes=sole-writer", "jdbc.table=orders").missesWritesOf(byId))
                .isFalse();
        assertThat(byId.missesWritesOf(byId)).isFalse();
    }

    @Test
    void secretsStayOutOfTheText() {
        assertThat(settings("jdbc.url=jdbc:h2:mem:;PASSWORD=secret", "jdbc.password=secret", "jdbc.user=app")
                        .toString())
                .contains("jdbc.user=app")
                .doesNotContain("secret");
    }

    public static class OneKey implements KeySource<Long> {
        @Override
        public KeyType<Long> keyType() {
            return KeyType.longs();
        }

        @Override
        public void scan(KeySink<Long> sink) {
            sink.accept(1L);
        }

        @Override
        public boolean contains(Long key) {
            return key == 1;
        }
    }

    public static final class Broken extends OneKey {
        public Broken() {
            throw new IllegalStateException("down");
        }
    }

    /** Reports key 2 as written, every time. */
    public static final class SecondKey implements KeyFeed<Long> {
        @Override
        public boolean deliversEarly() {
            return false;
        }

        @Override
        public Reader<Long> subscribe() {
            return new Reader<>() {
                @Override
                public void catchUp(Changes<Long> changes) {
                    changes.written(2L);
                }

                @Override
                public void close() {}
            };
        }
    }
}
