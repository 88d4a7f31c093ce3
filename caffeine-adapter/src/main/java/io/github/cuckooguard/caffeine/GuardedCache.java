package io.github.cuckooguard.caffeine;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Policy;
import com.github.benmanes.caffeine.cache.stats.CacheStats;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A cache whose mapping functions run only for admitted keys, and whose puts declare their keys. */
class GuardedCache<K, V extends @Nullable Object> implements Cache<K, V> {
    final Gate<K, V> gate;

    private final Cache<K, V> cache;
    private final ConcurrentMap<K, V> entries;
    private final boolean readsThrough;
    private final Writes<K> writes;
    private final ConcurrentMap<K, V> mapView;
    private final Policy<K, V> policy;

    GuardedCache(Cache<K, V> cache, Gate<K, V> gate) {
        this.gate = gate;
        this.cache = cache;
        this.entries = cache.asMap();
        this.readsThrough = gate.readsThrough(entries);
        this.writes = new Writes<>(gate.guard());
        this.mapView = new DeclaringMap<>(entries, writes);
        this.policy = new DeclaringPolicy<>(cache.policy(), writes);
    }

    /** The cached value, where one read is enough for a hit. On null, ask {@link #held}. */
    final @Nullable V hit(K key) {
        return readsThrough ? entries.get(key) : null;
    }

    /** Whether the cache holds an entry that {@link #hit} left to the cache's own call. */
    final boolean held(K key) {
        return !readsThrough && gate.holds(key);
    }

    @Override
    public V get(K key, Function<? super K, ? extends V> mappingFunction) {
        requireNonNull(mappingFunction);
        V value = hit(key);
        if (value != null) {
            return value;
        }
        if (held(key)) {
            return cache.get(key, mappingFunction);
        }
        return gate.guard().mightExist(key) ? loaded(key, cache.get(key, mappingFunction)) : gate.denied(key);
    }

    final V loaded(K key, V value) {
        gate.loaded(key, value);
        return value;
    }

    @Override
    public Map<K, V> getAll(
            Iterable<? extends K> keys,
            Function<? super Set<? extends K>, ? extends Map<? extends K, ? extends V>> mappingFunction) {
        requireNonNull(mappingFunction);
        return BulkLookup.get(gate, keys).load(passed -> cache.getAll(passed, mappingFunction));
    }

    @Override
    public void put(K key, V value) {
        writes.declare(key, value);
        cache.put(key, value);
    }

    @Override
    public void putAll(Map<? extends K, ? extends V> map) {
        writes.declareAll(map);
        cache.putAll(map);
    }

    @Override
    public ConcurrentMap<K, V> asMap() {
        return mapView;
    }

    @Override
    public Policy<K, V> policy() {
        return policy;
    }

    @Override
    public @Nullable V getIfPresent(K key) {
        return cache.getIfPresent(key);
    }

    @Override
    public Map<K, V> getAllPresent(Iterable<? extends K> keys) {
        return cache.getAllPresent(keys);
    }

    @Override
    public void invalidate(K key) {
        cache.invalidate(key);
    }

    @Override
    public void invalidateAll(Iterable<? extends K> keys) {
        cache.invalidateAll(keys);
    }

    @Override
    public void invalidateAll() {
        cache.invalidateAll();
    }

    @Override
    public long estimatedSize() {
        return cache.estimatedSize();
    }

    @Override
    public CacheStats stats() {
        return cache.stats();
    }

    @Override
    public void cleanUp() {
        cache.cleanUp();
    }
}
