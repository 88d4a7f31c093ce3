package io.github.cuckooguard.caffeine;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An asynchronous loading cache whose loader runs only for admitted keys and for keys that it holds. */
final class GuardedAsyncLoadingCache<K, V extends @Nullable Object> extends GuardedAsyncCache<K, V>
        implements AsyncLoadingCache<K, V> {
    private final AsyncLoadingCache<K, V> cache;
    private final Function<K, CompletableFuture<V>> cacheGet;

    GuardedAsyncLoadingCache(AsyncLoadingCache<K, V> cache, Gate<K, V> gate) {
        super(cache, gate, new GuardedLoadingCache<>(cache.synchronous(), gate));
        this.cache = cache;
        this.cacheGet = cache::get;
    }

    @Override
    public CompletableFuture<V> get(K key) {
        return lookUp(key, cacheGet);
    }

    @Override
    public CompletableFuture<Map<K, V>> getAll(Iterable<? extends K> keys) {
        return BulkLookup.get(gate, keys).loadAsync(cache::getAll);
    }

    @Override
    public LoadingCache<K, V> synchronous() {
        return (LoadingCache<K, V>) super.synchronous();
    }
}
