package io.github.cuckooguard.caffeine;

import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A loading cache whose loader runs only for admitted keys and for keys that it holds. */
final class GuardedLoadingCache<K, V extends @Nullable Object> extends GuardedCache<K, V>
        implements LoadingCache<K, V> {
    private final LoadingCache<K, V> cache;
    private final AsyncGate<K, V> asyncGate;

    GuardedLoadingCache(LoadingCache<K, V> cache, Gate<K, V> gate) {
        super(cache, gate);
        this.cache = cache;
        this.asyncGate = new AsyncGate<>(gate);
    }

    @Override
    public V get(K key) {
        V value = hit(key);
        if (value != null) {
            return value;
        }
        if (held(key)) {
            return cache.get(key);
        }
        return gate.guard().mightExist(key) ? loaded(key, cache.get(key)) : gate.denied(key);
    }

    @Override
    public Map<K, V> getAll(Iterable<? extends K> keys) {
        return BulkLookup.get(gate, keys).load(cache::getAll);
    }

    /** A cached entry is always reloaded: that is how the entry of a deleted row leaves the cache. */
    @Override
    public CompletableFuture<V> refresh(K key) {
        return gate.holds(key) ? cache.refresh(key) : asyncGate.refresh(key, cache::refresh);
    }

    @Override
    public CompletableFuture<Map<K, V>> refreshAll(Iterable<? extends K> keys) {
        return BulkLookup.refresh(gate, keys).loadAsync(cache::refreshAll);
    }
}
