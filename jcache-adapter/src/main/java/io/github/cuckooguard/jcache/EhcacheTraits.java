package io.github.cuckooguard.jcache;

import java.util.Set;
import javax.cache.Cache;
import javax.cache.CacheException;
import org.ehcache.config.ResourceType;
import org.ehcache.core.InternalCache;
import org.ehcache.jsr107.internal.Jsr107CacheLoaderWriter;
import org.ehcache.spi.loaderwriter.WriteBehindConfiguration;
import org.jspecify.annotations.Nullable;

/** What {@code ehcache.xml} sets up and the JCache configuration does not show. Loaded only where Ehcache is. */
final class EhcacheTraits {
    private EhcacheTraits() {}

    static CacheTraits refine(Cache<?, ?> cache, CacheTraits declared) {
        InternalCache<?, ?> inner;
        try {
            inner = cache.unwrap(InternalCache.class);
        } catch (IllegalArgumentException anotherProvider) {
            return declared;
        }
        Object loaderWriter = inner.getCacheLoaderWriter();
        // Ehcache's own kind loads and writes whatever the read-through and write-through flags say.
        boolean own = loaderWriter != null && !(loaderWriter instanceof Jsr107CacheLoaderWriter);
        return new CacheTraits(
                declared.keyClass(),
                own || declared.loads(),
                own || (loaderWriter != null && declared.writes()),
                declared.hasListeners(),
                true,
                inner.getRuntimeConfiguration()
                        .getResourcePools()
                        .getResourceTypeSet()
                        .equals(Set.of(ResourceType.Core.HEAP)),
                loaderWriter == null ? null : queue(cache.getName(), inner));
    }

    private static @Nullable WriteQueue queue(String name, InternalCache<?, ?> inner) {
        for (Object service : inner.getRuntimeConfiguration().getServiceConfigurations()) {
            if (service instanceof WriteBehindConfiguration<?> writeBehind) {
                try {
                    return new EhcacheWriteQueue(inner, writeBehind.getBatchingConfiguration() != null);
                } catch (ReflectiveOperationException | ClassCastException e) {
                    throw new CacheException(
                            "Cache '" + name + "' writes behind through a queue that the guard cannot follow, so it"
                                    + " could deny a queued key. Use write-through, or a local cache of Ehcache 3.12,"
                                    + " or leave this cache without a guard",
                            e);
                }
            }
        }
        return null;
    }
}
