package io.github.cuckooguard.benchmarks.workload;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.github.benmanes.caffeine.jcache.spi.CaffeineCachingProvider;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.caffeine.GuardedCaffeine;
import io.github.cuckooguard.jcache.GuardedJCache;
import java.util.Map;
import java.util.function.Function;
import javax.cache.configuration.MutableConfiguration;
import javax.cache.integration.CacheLoader;
import javax.cache.spi.CachingProvider;
import org.ehcache.jsr107.EhcacheCachingProvider;
import org.jspecify.annotations.Nullable;

/** The caches that a guard can wrap. */
public enum CacheForm {
    MANUAL,
    LOADING,
    LOADING_WITH_STATS,
    ASYNC,
    ASYNC_LOADING,
    JCACHE_CAFFEINE,
    JCACHE_EHCACHE;

    /** The read of a new cache, wrapped if there is a guard. */
    public Function<Object, @Nullable Object> open(
            Function<Object, @Nullable Object> loader, @Nullable KeyGuard<Object> guard) {
        Caffeine<Object, Object> builder = Caffeine.newBuilder().maximumSize(100_000);
        return switch (this) {
            case MANUAL -> {
                Cache<Object, Object> bare = builder.build();
                Cache<Object, Object> cache = guard == null ? bare : GuardedCaffeine.wrap(bare, guard);
                yield key -> cache.get(key, loader);
            }
            case LOADING, LOADING_WITH_STATS -> {
                LoadingCache<Object, Object> bare =
                        (this == LOADING ? builder : builder.recordStats()).build(loader::apply);
                yield (guard == null ? bare : GuardedCaffeine.wrap(bare, guard))::get;
            }
            case ASYNC -> {
                AsyncCache<Object, Object> bare =
                        builder.executor(Runnable::run).buildAsync();
                AsyncCache<Object, Object> cache = guard == null ? bare : GuardedCaffeine.wrap(bare, guard);
                yield key -> cache.get(key, loader).join();
            }
            case ASYNC_LOADING -> {
                AsyncLoadingCache<Object, Object> bare =
                        builder.executor(Runnable::run).buildAsync(loader::apply);
                AsyncLoadingCache<Object, Object> cache = guard == null ? bare : GuardedCaffeine.wrap(bare, guard);
                yield key -> cache.get(key).join();
            }
            case JCACHE_CAFFEINE -> jcache(new CaffeineCachingProvider(), loader, guard);
            case JCACHE_EHCACHE -> jcache(new EhcacheCachingProvider(), loader, guard);
        };
    }

    private static Function<Object, @Nullable Object> jcache(
            CachingProvider provider, Function<Object, @Nullable Object> loader, @Nullable KeyGuard<Object> guard) {
        CacheLoader<Object, Object> oneByOne = new CacheLoader<>() {
            @Override
            public @Nullable Object load(Object key) {
                return loader.apply(key);
            }

            @Override
            public Map<Object, Object> loadAll(Iterable<?> keys) {
                throw new UnsupportedOperationException();
            }
        };
        // By reference, which is the providers' fastest form.
        var configuration = new MutableConfiguration<>()
                .setStoreByValue(false)
                .setReadThrough(true)
                .setCacheLoaderFactory(() -> oneByOne);
        var bare = provider.getCacheManager().createCache("rows", configuration);
        return (guard == null ? bare : GuardedJCache.wrap(bare, guard))::get;
    }
}
