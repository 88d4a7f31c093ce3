package io.github.cuckooguard.jcache;

import static io.github.cuckooguard.jcache.Table.ROWS;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.KeyGuard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.configuration.MutableConfiguration;
import org.ehcache.jsr107.EhcacheCachingProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Places where Ehcache keeps an entry that the source lacks, and a loader that its configuration does not show. */
class EhcacheStoresTest {
    private static final String TYPES = "<key-type>java.lang.Long</key-type><value-type>java.lang.String</value-type>";
    private static final String LOADER =
            "<loader-writer><class>" + Table.ForEhcache.class.getName() + "</class>%s</loader-writer>";
    private static final String BATCHES =
            "<batching batch-size='2'><max-write-delay unit='millis'>200</max-write-delay></batching>";

    @TempDir
    Path folder;

    private final CompletableFuture<Void> databaseIsBack = new CompletableFuture<>();
    private KeyGuard<Long> guard;
    private CacheManager manager;

    @BeforeEach
    void startGuard() {
        Table.reset();
        guard = Guards.ready(Guards.builder(new Table()).soleWriter().build());
    }

    @AfterEach
    void close() {
        databaseIsBack.complete(null);
        manager.close();
        guard.close();
    }

    private Cache<Long, String> open(String xml) throws IOException {
        Path file = Files.writeString(
                folder.resolve("ehcache.xml"),
                "<config xmlns='http://www.ehcache.org/v3' xmlns:j='http://www.ehcache.org/v3/jsr107'>" + xml
                        + "</config>");
        manager = new EhcacheCachingProvider()
                .getCacheManager(file.toUri(), getClass().getClassLoader());
        return manager.getCache("products");
    }

    private Cache<Long, String> openWithStalledQueue(String batching) throws IOException {
        Table.beforeWrite = key -> databaseIsBack.join();
        return open("<cache alias='products'>" + TYPES
                + LOADER.formatted("<write-behind concurrency='2'>" + batching + "</write-behind>")
                + "<heap>10</heap></cache>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<non-batching/>", BATCHES})
    void aQueuedKeyOutlivesItsEntryTheCommitGraceAndRebuilds(String batching) throws IOException {
        Cache<Long, String> cache = GuardedJCache.wrap(openWithStalledQueue(batching), guard);

        cache.put(50L, "queued");
        cache.clear();
        outlastClosedWrites();

        assertThat(cache.get(50L)).isEqualTo("queued");
        assertThat(guard.mightExist(99L)).isFalse();
        databaseIsBack.complete(null);
        Guards.await(() -> guard.stats().openWrites() == 0);
        assertThat(ROWS).containsKey(50L);
        cache.clear();
        assertThat(cache.get(50L)).isEqualTo("queued");
    }

    @Test
    void aKeyQueuedBeforeTheWrapIsFound() throws IOException {
        Cache<Long, String> bare = openWithStalledQueue("<non-batching/>");
        bare.put(50L, "queued");
        bare.clear();

        Cache<Long, String> cache = GuardedJCache.wrap(bare, guard);
        outlastClosedWrites();

        assertThat(cache.get(50L)).isEqualTo("queued");
    }

    @Test
    void closingACacheEndsTheHoldOnItsQueue() throws IOException {
        Cache<Long, String> cache = GuardedJCache.wrap(openWithStalledQueue(BATCHES), guard);
        cache.put(50L, "queued");
        databaseIsBack.complete(null);

        cache.close();

        Guards.await(() -> guard.stats().openWrites() == 0);
        assertThat(ROWS).containsKey(50L);
        assertThat(guard.mightExist(50L)).isTrue();
    }

    /** Returns once the guard has dropped a later write whose row never came. */
    private void outlastClosedWrites() {
        guard.beginWrite(60L).close();
        Guards.forget(guard, 60L);
    }

    @Test
    void aDiskTierServesItsEntriesAfterARestart() throws IOException {
        String xml = "<persistence directory='" + folder.resolve("disk") + "'/><cache alias='products'>" + TYPES
                + LOADER.formatted("")
                + "<resources><heap>1</heap><disk unit='MB' persistent='true'>2</disk></resources></cache>";
        open(xml).putAll(Map.of(50L, "fifty", 51L, "fifty-one"));
        manager.close();
        Table.reset();

        Cache<Long, String> cache = GuardedJCache.wrap(open(xml), guard);

        assertThat(guard.candidates(Set.of(50L, 51L))).isEmpty();
        assertThat(cache.get(50L)).isEqualTo("fifty");
        assertThat(cache.getAll(Set.of(51L, 99L))).isEqualTo(Map.of(51L, "fifty-one"));
        assertThat(Table.LOADS).isEmpty();
    }

    @Test
    void aTemplatesLoaderIsGuardedThoughReadThroughIsOff() throws IOException {
        open("<service><j:defaults default-template='table'/></service><cache-template name='table'>"
                + LOADER.formatted("") + "<heap>10</heap></cache-template>");
        Cache<Long, String> cache = GuardedJCache.wrap(
                manager.createCache(
                        "made", new MutableConfiguration<Long, String>().setTypes(Long.class, String.class)),
                guard);
        ROWS.remove(2L);

        assertThat(cache.getAll(Set.of(1L, 2L, 99L))).isEqualTo(Map.of(1L, "one"));
        assertThat(Table.loadedKeys()).containsExactlyInAnyOrder(1L, 2L);
        assertThat(guard.stats().falsePositives()).isEqualTo(1);
    }
}
