package io.github.cuckooguard.jcache;

import static io.github.cuckooguard.jcache.Table.LOADS;
import static io.github.cuckooguard.jcache.Table.ROWS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cuckooguard.GuardMode;
import io.github.cuckooguard.GuardState;
import io.github.cuckooguard.KeyGuard;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.CacheManager;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryCreatedListener;
import javax.cache.integration.CompletionListenerFuture;
import javax.cache.management.CacheStatisticsMXBean;
import javax.management.JMX;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What holds for every provider's cache that reads and writes through to {@link Table}, however it was set up. */
abstract class CacheContract {
    static final long ABSENT = 99;
    private static final String CALLS = "io.github.cuckooguard.jcache.Calls#";

    Cache<Long, String> bare;
    Cache<Long, String> cache;
    KeyGuard<Long> guard;
    private CacheManager manager;

    abstract Cache<Long, String> open();

    @BeforeEach
    void wrap() {
        Table.reset();
        bare = open();
        manager = bare.getCacheManager();
        guard = Guards.ready(Guards.builder(new Table()).soleWriter().build());
        cache = GuardedJCache.wrap(bare, guard);
    }

    @AfterEach
    void close() {
        cache.close();
        manager.close();
        guard.close();
    }

    /** Leaves key 1 in the cache, and in neither the table nor the filter. */
    private void cacheOnly() {
        assertThat(cache.get(1L)).isEqualTo("one");
        ROWS.remove(1L);
        Guards.forget(guard, 1L);
        LOADS.clear();
    }

    CacheStatisticsMXBean statistics() throws Exception {
        var server = ManagementFactory.getPlatformMBeanServer();
        var names = server.queryNames(new ObjectName("javax.cache:type=CacheStatistics,*"), null);
        names.removeIf(name -> name.getKeyProperty("Cache").equals("prices"));
        assertThat(names).hasSize(1);
        return JMX.newMXBeanProxy(server, names.iterator().next(), CacheStatisticsMXBean.class);
    }

    @ParameterizedTest
    @MethodSource(CALLS + "reads")
    void loadsARowAndNeverADeniedKey(BiFunction<Cache<Long, String>, Long, String> read) {
        assertThat(read.apply(cache, ABSENT)).isNull();
        assertThat(read.apply(cache, 1L)).isEqualTo("one");

        assertThat(Table.loadedKeys()).containsExactly(1L);
        assertThat(cache.containsKey(ABSENT)).isFalse();
        assertThat(guard.stats().denials()).isEqualTo(1);
    }

    @ParameterizedTest
    @MethodSource(CALLS + "reads")
    void aFalsePositiveIsAbsentAndCounted(BiFunction<Cache<Long, String>, Long, String> read) {
        ROWS.remove(2L);

        assertThat(read.apply(cache, 2L)).isNull();
        assertThat(Table.loadedKeys()).containsExactly(2L);
        assertThat(guard.stats().falsePositives()).isEqualTo(1);
    }

    @ParameterizedTest
    @MethodSource(CALLS + "reads")
    void aDenialIsOneMiss(BiFunction<Cache<Long, String>, Long, String> read) throws Exception {
        manager.enableStatistics(cache.getName(), true);

        assertThat(read.apply(cache, ABSENT)).isNull();

        assertThat(LOADS).isEmpty();
        assertThat(statistics().getCacheMisses()).isEqualTo(1);
        assertThat(statistics().getCacheGets()).isEqualTo(1);
        assertThat(statistics().getCacheMissPercentage()).isEqualTo(100);
        statistics().clear();
        assertThat(statistics().getCacheMisses()).isZero();
    }

    @Test
    void loadsAndHitsAreCountedAsWithoutAGuard() throws Exception {
        manager.enableStatistics(cache.getName(), true);
        guard.setMode(GuardMode.SHADOW);
        ROWS.remove(3L);
        List<List<Long>> counts = new ArrayList<>();

        for (Cache<Long, String> view : List.of(bare, cache, GuardedJCache.wrap(bare, guard))) {
            bare.clear();
            var bean = statistics();
            long hits = bean.getCacheHits();
            long gets = bean.getCacheGets();
            List.of(1L, 1L, 2L, 3L).forEach(view::get);
            counts.add(List.of(bean.getCacheHits() - hits, bean.getCacheGets() - gets));
        }

        assertThat(counts).containsOnly(counts.get(0));
        assertThat(counts.get(0)).endsWith(4L);
    }

    @Test
    void missesAreCountedAfterStatisticsAreSwitchedOnAgainAndFromASecondWrapper() throws Exception {
        manager.enableStatistics(cache.getName(), true);
        manager.enableStatistics(cache.getName(), false);
        cache.get(ABSENT);
        manager.enableStatistics(cache.getName(), true);

        cache.get(ABSENT);
        GuardedJCache.wrap(bare, guard).get(ABSENT);

        assertThat(statistics().getCacheMisses()).isEqualTo(2);
        assertThat(LOADS).isEmpty();
    }

    @ParameterizedTest
    @MethodSource(CALLS + "reads")
    void anEntryThatOnlyTheCacheHoldsIsFound(BiFunction<Cache<Long, String>, Long, String> read) {
        cacheOnly();

        assertThat(read.apply(cache, 1L)).isEqualTo("one");
        assertThat(read.apply(cache, 1L)).isEqualTo("one");
        cache.clear();
        assertThat(read.apply(cache, 1L)).isNull();
        assertThat(LOADS).isEmpty();
    }

    @ParameterizedTest
    @MethodSource(CALLS + "reads")
    void shadowModeLoadsEverythingAndReportsAWrongDenial(BiFunction<Cache<Long, String>, Long, String> read) {
        cacheOnly();
        guard.setMode(GuardMode.SHADOW);

        assertThat(read.apply(cache, 1L)).isEqualTo("one");
        assertThat(read.apply(cache, ABSENT)).isNull();
        assertThat(Table.loadedKeys()).containsExactly(ABSENT);
        assertThat(guard.stats().shadowDenials()).isEqualTo(1);
        assertThat(guard.stats().wrongDenials()).isZero();

        ROWS.put(7L, "undeclared");
        assertThat(read.apply(cache, 7L)).isEqualTo("undeclared");
        assertThat(guard.stats().wrongDenials()).isPositive();
    }

    @Test
    void aBulkReadLoadsOnlyItsCandidates() {
        ROWS.remove(2L);

        assertThat(cache.getAll(Set.of(1L, 2L, ABSENT))).isEqualTo(Map.of(1L, "one"));
        assertThat(Table.loadedKeys()).containsExactlyInAnyOrder(1L, 2L);
    }

    @Test
    void loadAllOfDeniedKeysCompletesWithoutTheLoader() throws Exception {
        loadAll(Set.of(ABSENT), true);
        loadAll(Set.of(ABSENT), false);

        assertThat(LOADS).isEmpty();
    }

    @Test
    void loadAllLoadsOnlyItsCandidates() throws Exception {
        ROWS.remove(2L);

        loadAll(Set.of(1L, 2L, ABSENT), false);

        assertThat(Table.loadedKeys()).containsExactlyInAnyOrder(1L, 2L);
        assertThat(cache.containsKey(1L)).isTrue();
    }

    private void loadAll(Set<Long> keys, boolean replace) throws Exception {
        var done = new CompletionListenerFuture();
        cache.loadAll(keys, replace, done);
        done.get(60, TimeUnit.SECONDS);
    }

    @ParameterizedTest
    @MethodSource(CALLS + "inserts")
    void aKeyIsAdmittedBeforeItsRowExistsAndThroughARebuild(BiConsumer<Cache<Long, String>, Long> insert) {
        assertAdmittedDuring(insert, ABSENT);
    }

    @ParameterizedTest
    @MethodSource(CALLS + "replaces")
    void aReplaceThatBringsARowBackDeclaresIt(BiConsumer<Cache<Long, String>, Long> replace) {
        cacheOnly();

        assertAdmittedDuring(replace, 1L);
    }

    private void assertAdmittedDuring(BiConsumer<Cache<Long, String>, Long> write, long key) {
        List<Boolean> admitted = new CopyOnWriteArrayList<>();
        Table.beforeWrite = written -> {
            admitted.add(guard.mightExist(written));
            guard.rebuild().join();
            admitted.add(guard.mightExist(written));
        };

        write.accept(cache, key);
        cache.clear();

        assertThat(admitted).containsExactly(true, true);
        assertThat(cache.get(key)).isEqualTo("new");
        assertThat(guard.stats().openWrites()).isZero();
    }

    @Test
    void aWriterThatThrowsAfterItsCommitLosesNothing() {
        Table.afterWrite = key -> {
            throw new IllegalStateException("connection lost");
        };

        assertThatThrownBy(() -> cache.put(ABSENT, "new")).isInstanceOf(CacheException.class);

        assertThat(cache.get(ABSENT)).isEqualTo("new");
        assertThat(guard.stats().openWrites()).isZero();
    }

    @ParameterizedTest
    @MethodSource(CALLS + "removes")
    void aDeletedKeyIsSoonDenied(BiConsumer<Cache<Long, String>, Long> remove) {
        cache.put(ABSENT, "new");

        remove.accept(cache, ABSENT);

        Guards.await(() -> !guard.mightExist(ABSENT));
        assertThat(guard.stats().rebuilds()).isEqualTo(1);
    }

    @Test
    void aRemoveThatLeavesTheRowIsOnlyAHint() {
        Table.deletes = false;
        cache.remove(1L);
        ROWS.remove(2L);
        cache.remove(2L);

        Guards.await(() -> !guard.mightExist(2L));
        assertThat(cache.get(1L)).isEqualTo("one");
    }

    @Test
    void aProcessorThatOnlyReadsDeclaresNothing() {
        cache.invoke(ABSENT, Calls.READ);

        assertThat(guard.mightExist(ABSENT)).isFalse();
    }

    @Test
    void aProcessorSeesItsOwnChangesToADeniedKey() {
        List<String> seen = cache.invoke(
                ABSENT,
                (entry, arguments) -> {
                    String before = entry.getValue();
                    entry.setValue((String) arguments[0]);
                    String set = entry.getValue();
                    entry.remove();
                    return Stream.of(before, set, entry.getValue()).toList();
                },
                "new");

        assertThat(seen).containsExactly(null, "new", null);
        assertThat(LOADS).isEmpty();
    }

    @Test
    @SuppressWarnings("unchecked")
    void aWriteThroughTheSourceOfAnEventIsDeclared() throws Exception {
        var source = new CompletableFuture<Cache<Long, String>>();
        CacheEntryCreatedListener<Long, String> listener =
                events -> source.complete(events.iterator().next().getSource());
        cache.registerCacheEntryListener(
                new MutableCacheEntryListenerConfiguration<>(() -> listener, null, false, true));
        cache.put(7L, "seven");

        source.get(60, TimeUnit.SECONDS).put(ABSENT, "new");
        cache.clear();

        assertThat(cache.get(ABSENT)).isEqualTo("new");
        assertThat(guard.status().state()).isEqualTo(GuardState.DENYING);
    }

    @Test
    void nullsAndAClosedCacheFailAsWithoutAGuard() {
        assertThatNullPointerException().isThrownBy(() -> cache.get(null));
        assertThatNullPointerException().isThrownBy(() -> cache.put(null, "new"));
        assertThatNullPointerException().isThrownBy(() -> cache.getAll(Collections.singleton(null)));
        assertThatNullPointerException()
                .isThrownBy(() -> cache.putAll(new HashMap<>(Collections.singletonMap(null, ""))));

        cache.close();

        Calls.reads()
                .forEach(read -> assertThatIllegalStateException().isThrownBy(() -> {
                    var unused = read.getPayload().apply(cache, ABSENT);
                }));
        assertThatIllegalStateException().isThrownBy(() -> cache.loadAll(Set.of(ABSENT), true, null));
        assertThat(cache.unwrap(KeyGuard.class)).isSameAs(guard);
        assertThat(guard.status().state()).isEqualTo(GuardState.DENYING);
    }

    @Test
    void aClosedGuardAdmitsEverything() {
        guard.close();
        ROWS.put(ABSENT, "undeclared");

        assertThat(cache.get(ABSENT)).isEqualTo("undeclared");
    }
}
