package io.github.cuckooguard.jcache;

import java.net.URI;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.configuration.Configuration;
import javax.cache.spi.CachingProvider;
import org.jspecify.annotations.Nullable;

/** Hands out one wrapper for each of the delegate's caches, and releases it when that cache is gone. */
final class GuardedCacheManager implements CacheManager {
    private final GuardedCachingProvider provider;
    private final CacheManager delegate;
    private final GuardPlan plan;
    // Read without a lock; changed under this object's.
    private final Map<String, ForwardingCache<?, ?>> caches = new ConcurrentHashMap<>();
    private boolean exposed;
    private boolean started;
    private boolean released;

    GuardedCacheManager(GuardedCachingProvider provider, CacheManager delegate, GuardPlan plan) {
        this.provider = provider;
        this.delegate = delegate;
        this.plan = plan;
    }

    /** Starts the guards of the caches that exist, so that wrong settings fail now and the first scans begin. */
    synchronized void start() {
        plan.join();
        try {
            plan.names().forEach(this::getCache);
            delegate.getCacheNames().forEach(plan::checkName);
            started = true;
        } finally {
            if (!started) {
                release();
            }
        }
    }

    /** The delegate is closed. May be called more than once. */
    synchronized void release() {
        if (!released) {
            released = true;
            caches.values().forEach(ForwardingCache::release);
            caches.clear();
            plan.leave(started);
        }
    }

    @Override
    public <K, V, C extends Configuration<K, V>> Cache<K, V> createCache(String name, C configuration) {
        Cache<K, V> created = delegate.createCache(name, configuration);
        try {
            return wrapperOf(name, created);
        } catch (RuntimeException e) {
            created.close();
            throw e;
        }
    }

    @Override
    public <K, V> @Nullable Cache<K, V> getCache(String name, Class<K> keyType, Class<V> valueType) {
        Cache<K, V> found = delegate.getCache(name, keyType, valueType);
        return wrapperOfFound(name, found);
    }

    @Override
    public <K, V> @Nullable Cache<K, V> getCache(String name) {
        Cache<K, V> found = delegate.getCache(name);
        return wrapperOfFound(name, found);
    }

    private <K, V> @Nullable Cache<K, V> wrapperOfFound(String name, @Nullable Cache<K, V> found) {
        if (found == null) {
            return null;
        }
        if (!caches.containsKey(name)) {
            // Caffeine does not list the caches of its file before their first use.
            plan.checkName(name);
        }
        return wrapperOf(name, found);
    }

    @SuppressWarnings({"unchecked", "ReferenceEquality"}) // A name outlives its cache; the delegate object does not.
    private <K, V> Cache<K, V> wrapperOf(String name, Cache<K, V> cache) {
        ForwardingCache<?, ?> known = caches.get(name);
        if (known != null && known.delegate == cache) {
            return (Cache<K, V>) known;
        }
        synchronized (this) {
            known = caches.get(name);
            if (known != null && known.delegate == cache) {
                return (Cache<K, V>) known;
            }
            if (released || cache.isClosed()) {
                // Closed since it was fetched: nothing would ever close its guard.
                return new ForwardingCache<>(cache, this);
            }
            releaseClosedCaches();
            ForwardingCache<K, V> wrapper = plan.wrap(cache, this);
            if (exposed) {
                wrapper.exposed();
            }
            caches.put(name, wrapper);
            return wrapper;
        }
    }

    private synchronized void releaseClosedCaches() {
        caches.values().removeIf(cache -> {
            boolean closed = cache.isClosed();
            if (closed) {
                cache.release();
            }
            return closed;
        });
    }

    @Override
    public void destroyCache(String name) {
        try {
            delegate.destroyCache(name);
        } finally {
            releaseClosedCaches();
        }
    }

    @Override
    public void close() {
        try {
            delegate.close();
        } finally {
            release();
            provider.forgetClosedManagers();
        }
    }

    @Override
    public <T> T unwrap(Class<T> type) {
        if (type.isInstance(this)) {
            return type.cast(this);
        }
        T inner = delegate.unwrap(type);
        synchronized (this) {
            exposed = true;
            caches.values().forEach(ForwardingCache::exposed);
        }
        return inner;
    }

    @Override
    public CachingProvider getCachingProvider() {
        return provider;
    }

    @Override
    public URI getURI() {
        return delegate.getURI();
    }

    @Override
    public ClassLoader getClassLoader() {
        return delegate.getClassLoader();
    }

    @Override
    public Properties getProperties() {
        return delegate.getProperties();
    }

    @Override
    public Iterable<String> getCacheNames() {
        return delegate.getCacheNames();
    }

    @Override
    public void enableManagement(String name, boolean enabled) {
        delegate.enableManagement(name, enabled);
    }

    @Override
    public void enableStatistics(String name, boolean enabled) {
        delegate.enableStatistics(name, enabled);
    }

    @Override
    public boolean isClosed() {
        return delegate.isClosed();
    }

    @Override
    public String toString() {
        return delegate.toString();
    }
}
