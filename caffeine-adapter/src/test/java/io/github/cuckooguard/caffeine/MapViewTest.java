package io.github.cuckooguard.caffeine;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.testing.ConcurrentMapTestSuiteBuilder;
import com.google.common.collect.testing.SampleElements;
import com.google.common.collect.testing.TestMapGenerator;
import com.google.common.collect.testing.features.CollectionFeature;
import com.google.common.collect.testing.features.CollectionSize;
import com.google.common.collect.testing.features.MapFeature;
import java.lang.reflect.Array;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Map.Entry;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import junit.framework.TestFailure;
import junit.framework.TestResult;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Guava's suite for concurrent maps, on each of the three map views. */
class MapViewTest {
    private final Table table = new Table();

    @AfterEach
    void close() {
        table.close();
    }

    private AsyncCache<Long, String> asyncCache() {
        return GuardedCaffeine.wrap(Caffeine.newBuilder().<Long, String>buildAsync(), table.guard);
    }

    @Test
    void viewOfACacheIsAConcurrentMap() {
        Supplier<Cache<Long, String>> bare = Caffeine.newBuilder().maximumSize(100)::build;
        passesTheSuite(() -> GuardedCaffeine.wrap(bare.get(), table.guard).asMap(), value -> value);
    }

    @Test
    void viewOfFuturesIsAConcurrentMap() {
        passesTheSuite(() -> asyncCache().asMap(), CompletableFuture::completedFuture);
    }

    @Test
    void synchronousViewOfAnAsyncCacheIsAConcurrentMap() {
        passesTheSuite(() -> asyncCache().synchronous().asMap(), value -> value);
    }

    private static <V> void passesTheSuite(Supplier<Map<Long, V>> newMap, Function<String, V> value) {
        SampleElements<Entry<Long, V>> samples = SampleElements.mapEntries(
                new SampleElements<>(11L, 12L, 13L, 14L, 15L),
                new SampleElements<>(
                        value.apply("a"), value.apply("b"), value.apply("c"), value.apply("d"), value.apply("e")));
        TestResult result = new TestResult();

        ConcurrentMapTestSuiteBuilder.using(new Generator<>(newMap, samples))
                .named("guarded")
                .withFeatures(
                        MapFeature.GENERAL_PURPOSE,
                        MapFeature.ALLOWS_NULL_ENTRY_QUERIES,
                        CollectionFeature.SUPPORTS_ITERATOR_REMOVE,
                        CollectionSize.ANY)
                .createTestSuite()
                .run(result);

        assertThat(result.runCount()).isGreaterThan(900);
        assertThat(Collections.list(result.errors())).map(TestFailure::toString).isEmpty();
        assertThat(Collections.list(result.failures()))
                .map(TestFailure::toString)
                .isEmpty();
    }

    @SuppressWarnings("unchecked") // the suite's interface works with arrays of generic types
    private record Generator<V>(Supplier<Map<Long, V>> newMap, SampleElements<Entry<Long, V>> samples)
            implements TestMapGenerator<Long, V> {
        @Override
        public Map<Long, V> create(Object... entries) {
            Map<Long, V> map = newMap.get();
            for (Object element : entries) {
                Entry<Long, V> entry = (Entry<Long, V>) element;
                map.put(entry.getKey(), entry.getValue());
            }
            return map;
        }

        @Override
        public Entry<Long, V>[] createArray(int length) {
            return (Entry<Long, V>[]) new Entry<?, ?>[length];
        }

        @Override
        public Long[] createKeyArray(int length) {
            return new Long[length];
        }

        @Override
        public V[] createValueArray(int length) {
            return (V[]) Array.newInstance(samples.e0().getValue().getClass(), length);
        }

        @Override
        public Iterable<Entry<Long, V>> order(List<Entry<Long, V>> insertionOrder) {
            return insertionOrder;
        }
    }
}
