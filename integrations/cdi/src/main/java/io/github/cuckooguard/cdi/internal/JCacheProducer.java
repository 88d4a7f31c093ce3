package io.github.cuckooguard.cdi.internal;

import io.github.cuckooguard.cdi.Guard;
import io.github.cuckooguard.jcache.GuardedJCache;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.Typed;
import jakarta.enterprise.inject.spi.InjectionPoint;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import javax.cache.Cache;

/** Injects guarded JCache caches. */
@Singleton
public class JCacheProducer {
    private final GuardedCaches<Cache<?, ?>> caches;

    @Inject
    @SuppressWarnings("unchecked") // The key class was checked against the guard's.
    JCacheProducer(@Any Instance<Cache<?, ?>> unguarded, Guards guards) {
        caches = new GuardedCaches<>(
                Cache.class,
                unguarded,
                guards,
                (cache, guard, values) -> GuardedJCache.wrap((Cache<Object, Object>) cache, guard));
    }

    @Produces
    @Guard("")
    @Typed(Cache.class)
    <K, V> Cache<K, V> cache(InjectionPoint point) {
        return caches.get(point);
    }
}
