package io.github.cuckooguard.caffeine;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Cache;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An asynchronous cache whose mapping functions run only for admitted keys, and whose puts declare their keys. */
class GuardedAsyncCache<K, V extends @Nullable Object> implements AsyncCache<K, V> {
    final Gate<K, V> gate;

    private final AsyncGate<K, V> asyncGate;
    private final AsyncCache<K, V> cache;
    private final ConcurrentMap<K, CompletableFuture<V>> entries;
    private final boolean readsThrough;
    private final Writes<K> writes;
    private final ConcurrentMap<K, CompletableFuture<V>> mapView;
    private final Cache<K, V> synchronous;

    GuardedAsyncCache(AsyncCache<K, V> cache, Gate<K, V> gate) {
        this(cache, gate, new GuardedCache<>(cache.synchronous(), gate));
    }

    GuardedAsyncCache(AsyncCache<K, V> cache, Gate<K, V> gate, Cache<K, V> synchronous) {
        this.gate = gate;
        this.asyncGate = new AsyncGate<>(gate);
        this.cache = cache;
        this.entries = cache.asMap();
        this.readsThrough = gate.readsThrough(entries);
        this.writes = new Writes<>(gate.guard());
        this.mapView = new DeclaringMap<>(entries, writes);
        this.synchronous = synchronous;
    }

    /** Answers from the cache, the guard or {@code cacheCall}, whichever is the first that can. */
    final CompletableFuture<V> lookUp(K key, Function<K, CompletableFuture<V>> cacheCall) {
        if (readsThrough) {
            CompletableFuture<V> value = entries.get(key);
            return value != null ? value : asyncGate.get(key, cacheCall);
        }
        return gate.holds(key) ? cacheCall.apply(key) : asyncGate.get(key, cacheCall);
    }

    @Override
    public CompletableFuture<V> get(K key, Function<? super K, ? extends V> mappingFunction) {
        requireNonNull(mappingFunction);
        return lookUp(key, k -> cache.get(k, mappingFunction));
    }

    @Override
    public CompletableFuture<V> get(
            K key, BiFunction<? super K, ? super Executor, ? extends CompletableFuture<? extends V>> mappingFunction) {
        requireNonNull(mappingFunction);
        return lookUp(key, k -> cache.get(k, mappingFunction));
    }

    @Override
    public CompletableFuture<Map<K, V>> getAll(
            Iterable<? extends K> keys,
            Function<? super Set<? extends K>, ? extends Map<? extends K, ? extends V>> mappingFunction) {
        requireNonNull(mappingFunction);
        return BulkLookup.get(gate, keys).loadAsync(passed -> cache.getAll(passed, mappingFunction));
    }

    @Override
    public CompletableFuture<Map<K, V>> getAll(
            Iterable<? extends K> keys,
            BiFunction<
                            ? super Set<? extends K>,
                            ? super Executor,
                            ? extends CompletableFuture<? extends Map<? extends K, ? extends V>>>
                    mappingFunction) {
        requireNonNull(mappingFunction);
        return BulkLookup.get(gate, keys).loadAsync(passed -> cache.getAll(passed, mappingFunction));
    }

    @Override
    public void put(K key, CompletableFuture<? extends V> valueFuture) {
        writes.declare(key, valueFuture);
        cache.put(key, valueFuture);
    }

    @Override
    public @Nullable CompletableFuture<V> getIfPresent(K key) {
        return cache.getIfPresent(key);
    }

    @Override
    public ConcurrentMap<K, CompletableFuture<V>> asMap() {
        return mapView;
    }

    @Override
    public Cache<K, V> synchronous() {
        return synchronous;
    }
}
