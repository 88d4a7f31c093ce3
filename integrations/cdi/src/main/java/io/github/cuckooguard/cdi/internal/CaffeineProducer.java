package io.github.cuckooguard.cdi.internal;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.github.cuckooguard.caffeine.GuardedCaffeine;
import io.github.cuckooguard.cdi.Guard;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.Typed;
import jakarta.enterprise.inject.spi.InjectionPoint;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;

/** Injects guarded Caffeine caches. */
@Singleton
public class CaffeineProducer {
    private final GuardedCaches<Cache<?, ?>> caches;
    private final GuardedCaches<AsyncCache<?, ?>> asyncCaches;

    @Inject
    @SuppressWarnings("unchecked") // The key class was checked against the guard's.
    CaffeineProducer(@Any Instance<Cache<?, ?>> sync, @Any Instance<AsyncCache<?, ?>> async, Guards guards) {
        caches = new GuardedCaches<>(
                Cache.class,
                sync,
                guards,
                (cache, guard, values) -> GuardedCaffeine.wrap((Cache<Object, Object>) cache, guard, values));
        asyncCaches = new GuardedCaches<>(
                AsyncCache.class,
                async,
                guards,
                (cache, guard, values) -> GuardedCaffeine.wrap((AsyncCache<Object, Object>) cache, guard, values));
    }

    @Produces
    @Guard("")
    <K, V> Cache<K, V> cache(InjectionPoint point) {
        return caches.get(point);
    }

    @Produces
    @Guard("")
    @Typed(LoadingCache.class)
    <K, V> LoadingCache<K, V> loadingCache(InjectionPoint point) {
        return caches.get(point);
    }

    @Produces
    @Guard("")
    <K, V> AsyncCache<K, V> asyncCache(InjectionPoint point) {
        return asyncCaches.get(point);
    }

    @Produces
    @Guard("")
    @Typed(AsyncLoadingCache.class)
    <K, V> AsyncLoadingCache<K, V> asyncLoadingCache(InjectionPoint point) {
        return asyncCaches.get(point);
    }
}
