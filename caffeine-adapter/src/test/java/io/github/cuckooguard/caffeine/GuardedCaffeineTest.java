package io.github.cuckooguard.caffeine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GuardedCaffeineTest {
    private final Table table = new Table();
    private final LoadingCache<Long, String> bare = caffeine().build(table);
    private final LoadingCache<Long, String> cache = GuardedCaffeine.wrap(bare, table.guard);

    private static Caffeine<Object, Object> caffeine() {
        return Caffeine.newBuilder().executor(Runnable::run).recordStats();
    }

    @AfterEach
    void close() {
        table.close();
    }

    @Test
    void bulkLoadGetsOnlyTheAdmittedKeysInOneCall() {
        assertThat(cache.getAll(List.of(1L, table.absent, Table.FALSE_POSITIVE)))
                .containsExactly(entry(1L, "one"));
        assertThat(table.loads).containsExactly(Set.of(1L, Table.FALSE_POSITIVE));
    }

    @Test
    void asyncBulkLoadGetsOnlyTheAdmittedKeysInOneCall() {
        AsyncLoadingCache<Long, String> async = GuardedCaffeine.wrap(caffeine().buildAsync(table), table.guard);

        assertThat(async.getAll(List.of(1L, table.absent, Table.FALSE_POSITIVE)).join())
                .containsExactly(entry(1L, "one"));
        assertThat(table.loads).containsExactly(Set.of(1L, Table.FALSE_POSITIVE));
    }

    @Test
    void bulkOfDeniedKeysMakesNoCallAndCountsEachKeyOnce() {
        assertThat(cache.getAll(List.of(table.absent, table.alsoAbsent, table.absent)))
                .isEmpty();
        assertThat(table.loads).isEmpty();
        assertThat(cache.stats().missCount()).isEqualTo(2);
        assertThat(cache.stats().loadCount()).isZero();
    }

    @Test
    void bulkResultKeepsTheOrderOfKeysThatCanBeReadOnlyOnce() {
        LoadingCache<Long, String> withPlaceholder = GuardedCaffeine.wrap(bare, table.guard, "?");
        bare.put(2L, "cached");
        Stream<Long> keys = Stream.of(3L, table.absent, 2L, 1L);

        @SuppressWarnings("StreamToIterable") // that is the input under test
        Map<Long, String> result = withPlaceholder.getAll(keys::iterator);

        assertThat(result)
                .isUnmodifiable()
                .containsExactly(entry(3L, "three"), entry(table.absent, "?"), entry(2L, "cached"), entry(1L, "one"));
    }

    @Test
    void refreshOfADeniedKeyLoadsNothingAndIsNoRequest() {
        assertThat(cache.refresh(table.absent).join()).isNull();
        assertThat(cache.refreshAll(List.of(table.absent, 1L)).join()).containsExactly(entry(1L, "one"));
        assertThat(cache.refresh(2L).join()).isEqualTo("two");

        assertThat(table.loads).containsExactly(Set.of(1L), Set.of(2L));
        assertThat(cache.stats().requestCount()).isZero();
    }

    @Test
    void refreshRemovesTheCachedEntryOfARowThatIsGone() {
        bare.putAll(Map.of(table.absent, "stale", table.alsoAbsent, "stale"));

        cache.refresh(table.absent).join();
        cache.refreshAll(List.of(table.alsoAbsent)).join();

        assertThat(bare.asMap()).isEmpty();
    }

    @Test
    void invalidationSaysNothingAboutTheSource() {
        assertThat(cache.getAll(List.of(1L, 2L, 3L))).hasSize(3);
        cache.invalidate(1L);
        cache.invalidateAll(List.of(2L));
        assertThat(bare.asMap()).containsOnlyKeys(3L);
        cache.invalidateAll();

        assertThat(cache.getAllPresent(List.of(1L, 2L, 3L))).isEmpty();
        assertThat(cache.getAll(List.of(1L, 2L, 3L))).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void loadInFlightIsSharedEvenIfTheGuardWouldDenyItsKey(boolean statistics) {
        AsyncLoadingCache<Long, String> bareAsync = (statistics ? caffeine() : Caffeine.newBuilder()).buildAsync(table);
        AsyncLoadingCache<Long, String> async = GuardedCaffeine.wrap(bareAsync, table.guard);
        CompletableFuture<String> pending = new CompletableFuture<>() {
            @Override
            public String join() {
                complete("joined");
                return super.join();
            }
        };
        bareAsync.put(table.absent, pending);

        assertThat(async.get(table.absent)).isSameAs(pending);
        assertThat(async.synchronous().get(table.absent)).isEqualTo("joined");
    }

    @Test
    void oneCallerCannotChangeTheAnswerForOtherDeniedKeys() {
        AsyncLoadingCache<Long, String> async = GuardedCaffeine.wrap(caffeine().buildAsync(table), table.guard);
        CompletableFuture<String> denied = async.get(table.absent);

        assertThat(denied.cancel(true)).isFalse();
        assertThatThrownBy(() -> denied.obtrudeValue("x")).isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(() -> denied.obtrudeException(new Error()))
                .isInstanceOf(UnsupportedOperationException.class);
        assertThat(async.get(table.alsoAbsent)).isCompletedWithValue(null);
    }

    @Test
    void plainWrapOfOptionalValuesGivesEmptyFromTheFirstCall() {
        LoadingCache<Long, Optional<String>> optionals =
                GuardedCaffeine.wrap(caffeine().build(key -> Optional.ofNullable(table.load(key))), table.guard);
        AsyncLoadingCache<Long, Optional<String>> bareAsync = caffeine().buildAsync(key -> Optional.of("loaded"));
        Cache<Long, OptionalInt> bareInts = caffeine().build();
        var async = GuardedCaffeine.wrap(bareAsync, table.guard);
        var ints = GuardedCaffeine.wrap(bareInts, table.guard);

        assertThat(optionals.get(table.absent)).isEmpty();
        assertThat(optionals.refresh(table.absent).join()).isEmpty();
        assertThat(optionals.get(1L)).contains("one");
        assertThat(async.get(table.absent).join()).isEmpty();
        assertThat(ints.get(table.absent, key -> OptionalInt.of(1))).isEmpty();
    }

    @Test
    void twoPlaceholdersAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> GuardedCaffeine.wrap(bare, table.guard, "a", "b"))
                .withMessageContaining("absent has 2 values");
    }

    @Test
    void wrapperIsALoadingCacheExactlyWhenItsCacheIs() {
        Cache<Long, String> manual = caffeine().build();
        Cache<Long, String> loading = bare;
        AsyncCache<Long, String> asyncManual = caffeine().buildAsync();
        AsyncCache<Long, String> asyncLoading = caffeine().buildAsync(table);

        assertThat(GuardedCaffeine.wrap(manual, table.guard)).isNotInstanceOf(LoadingCache.class);
        assertThat(GuardedCaffeine.wrap(loading, table.guard)).isInstanceOf(LoadingCache.class);
        assertThat(GuardedCaffeine.wrap(asyncManual, table.guard)).isNotInstanceOf(AsyncLoadingCache.class);
        assertThat(GuardedCaffeine.wrap(asyncManual, table.guard).synchronous()).isNotInstanceOf(LoadingCache.class);
        assertThat(GuardedCaffeine.wrap(asyncLoading, table.guard)).isInstanceOf(AsyncLoadingCache.class);
    }

    @Test
    void weakKeysKeepTheirIdentity() {
        LoadingCache<Long, String> weak = Caffeine.newBuilder().weakKeys().build(table);
        LoadingCache<Long, String> guarded = GuardedCaffeine.wrap(weak, table.guard);
        Long key = table.absent;
        weak.put(key, "cached");

        assertThat(guarded.get(key)).isEqualTo("cached");
        assertThat(guarded.getAll(List.of(key))).containsExactly(entry(key, "cached"));
        assertThat(guarded.get(table.absent)).as("an equal copy of the key").isNull();
        assertThat(table.loads).isEmpty();
    }

    @Test
    void nullsAreRefusedAsCaffeineRefusesThem() {
        assertThatNullPointerException().isThrownBy(() -> cache.get(null));
        assertThatNullPointerException().isThrownBy(() -> cache.refresh(null));
        assertThatNullPointerException().isThrownBy(() -> cache.get(table.absent, null));
        assertThatNullPointerException().isThrownBy(() -> cache.getAll(List.of(table.absent), null));
        assertThatNullPointerException().isThrownBy(() -> cache.put(table.absent, null));
        assertThat(table.guard.mightExist(table.absent)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void hitsAndDenialsAllocateNothing(boolean statistics) {
        Caffeine<Object, Object> builder = statistics ? caffeine() : Caffeine.newBuilder();
        LoadingCache<Long, String> sync = GuardedCaffeine.wrap(builder.build(table), table.guard);
        AsyncLoadingCache<Long, String> async = GuardedCaffeine.wrap(builder.buildAsync(table), table.guard);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Long[] keys = {1L, table.absent};
        int lookups = 200_000;
        assertThat(sync.get(keys[0])).isEqualTo("one");
        async.get(keys[0]).join();

        long before = threads.getCurrentThreadAllocatedBytes();
        int found = 0;
        for (int i = 0; i < lookups; i++) {
            found += sync.get(keys[i & 1]) == null ? 0 : 1;
            // With statistics a hit is Caffeine's own get, whose asynchronous form allocates in 3.1.
            found += async.get(keys[statistics ? 1 : i & 1]).join() == null ? 0 : 1;
        }
        long allocated = threads.getCurrentThreadAllocatedBytes() - before;

        assertThat(found).isEqualTo(statistics ? lookups / 2 : lookups);
        assertThat(allocated).as("under a byte a lookup").isLessThan(lookups);
    }
}
