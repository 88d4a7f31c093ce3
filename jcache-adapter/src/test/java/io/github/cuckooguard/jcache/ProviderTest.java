package io.github.cuckooguard.jcache;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.benmanes.caffeine.jcache.spi.CaffeineCachingProvider;
import io.github.cuckooguard.GuardState;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.postgres.PostgresKeyLog;
import io.github.cuckooguard.testing.PostgresServer;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.logging.Logger;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.CacheManager;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.spi.CachingProvider;
import org.ehcache.jsr107.EhcacheCachingProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Guards switched on by a properties file, in front of each provider's own file. */
@ParameterizedClass
@ValueSource(strings = {"ehcache.xml", "caffeine.conf"})
class ProviderTest {
    private static final Logger LOG = Logger.getLogger(GuardedJCache.class.getPackageName());

    @TempDir
    Path folder;

    private final URI uri;
    private final String delegate;
    private final CachingProvider provider = new GuardedCachingProvider();
    private final List<String> warnings = new CopyOnWriteArrayList<>();
    private CacheManager manager;

    ProviderTest(String file) {
        uri = Guards.resource(file);
        delegate = (file.endsWith(".xml") ? EhcacheCachingProvider.class : CaffeineCachingProvider.class).getName();
    }

    @BeforeEach
    void reset() {
        Table.reset();
        LOG.setFilter(record -> !warnings.add(record.getMessage()));
    }

    @AfterEach
    void close() {
        if (manager != null) {
            provider.close();
        }
        LOG.setFilter(null);
    }

    private static String guarding(String cache) {
        return """
                cuckoo-guard.%1$s.source = io.github.cuckooguard.jcache.Table
                cuckoo-guard.%1$s.writes = sole-writer
                cuckoo-guard.%1$s.settling-time = 0
                cuckoo-guard.%1$s.false-positive-rate = 2e-9
                """.formatted(cache);
    }

    private String withProvider(String text) {
        return text + "\ncuckoo-guard.provider=" + delegate;
    }

    private Properties file(byte[] content) throws IOException {
        Properties properties = new Properties();
        properties.setProperty(
                "cuckoo-guard.config",
                Files.write(folder.resolve("my guards.properties"), content).toString());
        return properties;
    }

    private CacheManager open(String text) throws IOException {
        manager = provider.getCacheManager(uri, null, file(withProvider(text).getBytes(UTF_8)));
        return manager;
    }

    @Test
    void guardsTheNamedCacheAndNoOther() throws IOException {
        Cache<Long, String> products = open(guarding("products")).getCache("products", Long.class, String.class);
        Cache<Long, String> prices = manager.getCache("prices");
        assertThat(Guards.of(products).name()).isEqualTo("products");

        assertThat(products.get(1L)).isEqualTo("one");
        assertThat(products.get(98L)).isNull();
        assertThat(prices.get(99L)).isNull();

        assertThat(Table.loadedKeys()).containsExactly(1L, 99L);
        assertThatIllegalArgumentException().isThrownBy(() -> prices.unwrap(KeyGuard.class));
        assertThat(prices.getCacheManager().getCache("products")).isSameAs(products);
        assertThat(provider.getCacheManager(uri, null)).isSameAs(manager);
        assertThat(manager.getCachingProvider()).isSameAs(provider);
        assertThat(warnings).isEmpty();
    }

    @Test
    void everyWayOfClosingClosesTheGuardAndItsSource() throws IOException {
        List<Consumer<Cache<Long, String>>> ways = List.of(
                Cache::close,
                cache -> manager.destroyCache("products"),
                cache -> manager.close(),
                cache -> provider.close(uri, manager.getClassLoader()),
                cache -> provider.close(manager.getClassLoader()),
                cache -> provider.close());
        for (var way : ways) {
            Cache<Long, String> cache = open(guarding("products")).getCache("products");
            KeyGuard<Long> guard = Guards.of(cache);
            Table.CLOSES.set(0);

            way.accept(cache);

            assertThat(guard.status().state()).isEqualTo(GuardState.CLOSED);
            assertThat(Table.CLOSES).hasPositiveValue();
            manager.close();
        }
    }

    @Test
    void aCacheMadeInCodeGetsAFreshGuardEachTime() throws IOException {
        open(guarding("made")).createCache("make", new MutableConfiguration<>());
        KeyGuard<Long> first = Guards.of(manager.createCache("made", ContractTest.throughTable()));
        manager.destroyCache("made");

        Cache<Long, String> cache = manager.createCache("made", ContractTest.throughTable());

        assertThat(Guards.of(cache)).isNotSameAs(first);
        assertThat(cache.get(99L)).isNull();
        assertThat(Table.LOADS).isEmpty();
    }

    @Test
    void managersThatReadOneFileShareAGuard() throws IOException {
        Cache<Long, String> first = open(guarding("products")).getCache("products");
        try (var loader = new URLClassLoader(new URL[0], getClass().getClassLoader())) {
            Cache<Long, String> second = provider.getCacheManager(
                            uri, loader, file(withProvider(guarding("products")).getBytes(UTF_8)))
                    .getCache("products");
            KeyGuard<Long> guard = Guards.of(second);

            first.put(50L, "new");
            manager.close();

            assertThat(second.get(50L)).isEqualTo("new");
            assertThat(guard.status().state()).isEqualTo(GuardState.DENYING);
        }
    }

    @Test
    void aWriteThroughTheNativeManagerIsFound() throws IOException {
        Cache<Long, String> cache = open(guarding("products")).getCache("products");
        Guards.of(cache);

        if (delegate.contains("ehcache")) {
            manager.unwrap(org.ehcache.CacheManager.class)
                    .getCache("products", Long.class, String.class)
                    .put(50L, "new");
        } else {
            manager.unwrap(com.github.benmanes.caffeine.jcache.CacheManagerImpl.class)
                    .getCache("products")
                    .put(50L, "new");
        }
        cache.clear();

        assertThat(cache.get(50L)).isEqualTo("new");
    }

    @Test
    void followsAPostgresTableThatOthersWriteTo() throws Exception {
        try (var server = PostgresServer.start()) {
            server.execute("create table product (id bigint primary key)", PostgresKeyLog.installSql("product", "id"));
            Cache<Long, String> cache = open("""
                    cuckoo-guard.products.writes = postgres
                    cuckoo-guard.products.feed-timeout = 1m
                    cuckoo-guard.products.settling-time = 0
                    cuckoo-guard.products.jdbc.table = product
                    cuckoo-guard.products.jdbc.column = id
                    cuckoo-guard.products.jdbc.url = %s
                    """.formatted(server.jdbcUrl())).getCache("products");
            Guards.of(cache);
            assertThat(cache.get(1L)).isNull();

            server.execute("insert into product values (1)");

            assertThat(cache.get(1L)).isEqualTo("one");
            manager.close();
        }
    }

    @Test
    void twoSoleWritersOfOneSourceAreRefused() {
        assertThatThrownBy(() -> open(guarding("products") + guarding("prices")))
                .isInstanceOf(CacheException.class)
                .hasMessageContaining("writes to the same source");
    }

    @Test
    void aMisspeltCacheFailsUnlessItIsCreatedLater() throws IOException {
        assertThatThrownBy(() -> open(guarding("product")).getCache("products"))
                .hasMessageContaining("a cache 'product' that does not exist; the nearest one is 'products'");
        provider.close();

        assertThat(open(guarding("product") + "cuckoo-guard.created-later = other, product")
                        .getCache("products"))
                .isNotNull();
    }

    @Test
    void aCacheThatNeverTurnsUpIsReported() throws IOException {
        open(guarding("orders")).close();

        assertThat(warnings).singleElement().asString().contains("'orders' that does not exist");
    }

    @Test
    void aCacheWithoutALoaderIsReported() throws IOException {
        open(guarding("aside")).createCache("aside", new MutableConfiguration<>());

        assertThat(warnings).singleElement().asString().contains("'aside' does not read through");
    }

    @Test
    void aSourceWithOtherKeysIsRefusedAndLeavesNoCache() throws IOException {
        var textKeys = new MutableConfiguration<String, String>().setTypes(String.class, String.class);
        open(guarding("made"));

        assertThatThrownBy(() -> manager.createCache("made", textKeys))
                .hasMessageContainingAll("'made'", "java.lang.String", "java.lang.Long");
        assertThat(manager.getCacheNames()).doesNotContain("made");
        assertThat(Table.CLOSES).hasValue(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cuckoo-guard.products.moed=off             | the nearest valid one is cuckoo-guard.products.mode
            cuckoo-guard.products.commit-grace=5       | commit-grace=5: a duration needs a unit
            cuckoo-guard.products.settling-time=1s     | settling-time is given twice
            cuckoo-guard.products.mode=${NO_SUCH_NAME} | no system property or environment variable is named NO_SUCH_NAME
            cuckoo-guard.products.jdbc.url=C:\\users   | a backslash starts an escape
            cuckoo-guard.later.writes=sole-writer      | cuckoo-guard.later.source is missing
            """)
    void aBadLineFailsTheStartAndNamesTheFile(String line, String message) {
        assertThatThrownBy(() -> open(guarding("products") + line))
                .isInstanceOf(CacheException.class)
                .hasMessageContainingAll("guards.properties", message);
    }

    @Test
    void readsAFileAsWindowsSavesIt() throws IOException {
        Cache<Long, String> cache =
                open("\uFEFF" + guarding("products").replace("\n", " \t\r\n")).getCache("products");

        assertThat(Guards.of(cache).mightExist(99L)).isFalse();
    }

    @Test
    void readsLinesCopiedFromAWebPage() throws IOException {
        Cache<Long, String> cache =
                open(guarding("products").replace(' ', '\u00a0')).getCache("products");

        assertThat(Guards.of(cache).mightExist(99L)).isFalse();
    }

    @Test
    void aFileWithoutGuardsIsReported() throws IOException {
        open("");

        assertThat(warnings).singleElement().asString().contains("names no cache");
    }

    @Test
    void refusesAnotherEncoding() {
        assertThatThrownBy(() -> provider.getCacheManager(
                        uri, null, file(guarding("products").getBytes(UTF_16))))
                .hasMessageContaining("save it as UTF-8");
    }

    @Test
    void takesAValueFromASystemProperty() throws IOException {
        System.setProperty("products.mode", "shadow");
        try {
            open(guarding("products") + "cuckoo-guard.products.mode=${products.mode}");
        } finally {
            System.clearProperty("products.mode");
        }

        assertThat(Guards.of(manager.getCache("products")).status().state()).isEqualTo(GuardState.SHADOW);
    }

    @Test
    void saysWhichFileOrProviderIsMissing() {
        assertThatThrownBy(provider::getCacheManager)
                .hasMessageContainingAll("several", "cuckoo-guard.provider", delegate);
        assertThatThrownBy(() -> provider.getCacheManager(
                        uri, null, file(("cuckoo-guard.provider=x" + delegate).getBytes(UTF_8))))
                .hasMessageEndingWith("the nearest is " + delegate);
        assertThatThrownBy(new GuardedCachingProvider(new CaffeineCachingProvider())::getCacheManager)
                .hasMessageContaining("found no cuckoo-guard.properties");
    }

    @Test
    void theJarRegistersNoProvider() {
        assertThat(ServiceLoader.load(CachingProvider.class))
                .hasSize(2)
                .noneMatch(GuardedCachingProvider.class::isInstance);
    }
}
