package io.github.cuckooguard.jcache;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.KeyType;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.configuration.CompleteConfiguration;

/**
 * Puts a denying guard over an empty source in front of every cache that has no loader. The TCK's loaders invent a
 * value for any key, so no source could describe them.
 */
public final class TckProvider extends GuardedCachingProvider {
    static final LongAdder DENIALS = new LongAdder();

    @Override
    GuardPlan plan(ClassLoader classLoader, Properties properties) {
        return new GuardPlan() {
            @Override
            @SuppressWarnings("unchecked")
            public <K, V> ForwardingCache<K, V> wrap(Cache<K, V> cache, CacheManager manager) {
                CompleteConfiguration<K, V> configuration = cache.getConfiguration(CompleteConfiguration.class);
                if (configuration.getCacheLoaderFactory() != null) {
                    return new ForwardingCache<>(cache, manager);
                }
                KeyType<K> type = KeyType.normalized(configuration.getKeyType(), KeyType.ints(), Object::hashCode);
                KeyGuard<K> guard = Guards.ready(Guards.builder(KeySource.of(type, sink -> {}, key -> false))
                        .soleWriter()
                        .build());
                return new GuardedCache<>(cache, manager, guard, () -> {
                    DENIALS.add(guard.stats().denials());
                    guard.close();
                });
            }

            @Override
            public Set<String> names() {
                return Set.of();
            }

            @Override
            public void join() {}

            @Override
            public void checkName(String cacheName) {}

            @Override
            public void leave(boolean started) {}
        };
    }
}
