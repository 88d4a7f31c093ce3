package io.github.cuckooguard.jcache;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.net.URL;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Properties;
import javax.cache.CacheManager;
import javax.cache.configuration.OptionalFeature;
import javax.cache.spi.CachingProvider;
import org.jspecify.annotations.Nullable;

/**
 * A JCache provider that wraps another, and guards the caches that {@code cuckoo-guard.properties} names.
 *
 * <p>Select it by its class name, as in the system property {@code javax.cache.spi.CachingProvider}. It is not
 * registered as a service, so its jar alone changes nothing. The file is read from the manager's class loader, or from
 * where the manager property or system property {@code cuckoo-guard.config} points. URIs, class loaders and properties
 * go to the delegate untouched. A guard is closed with its cache or manager.
 */
public class GuardedCachingProvider implements CachingProvider {
    private final IdentityHashMap<CacheManager, GuardedCacheManager> managers = new IdentityHashMap<>();
    private final Map<String, ConfiguredGuards> plans = new HashMap<>();
    private @Nullable CachingProvider delegate;

    /** Wraps the provider that {@code cuckoo-guard.provider} names, or else the only one on the class path. */
    public GuardedCachingProvider() {}

    /** Wraps the given provider. */
    public GuardedCachingProvider(CachingProvider delegate) {
        this.delegate = requireNonNull(delegate, "delegate");
    }

    /** Chosen at first use, because {@code Caching} buries what a constructor throws under a message of its own. */
    private synchronized CachingProvider delegate(@Nullable Properties managerProperties) {
        if (delegate == null) {
            ClassLoader classLoader = requireNonNullElse(
                    Thread.currentThread().getContextClassLoader(), GuardedCachingProvider.class.getClassLoader());
            delegate = Delegates.choose(classLoader, managerProperties);
        }
        return delegate;
    }

    private CachingProvider delegate() {
        return delegate(null);
    }

    @Override
    public synchronized CacheManager getCacheManager(
            @Nullable URI uri, @Nullable ClassLoader classLoader, @Nullable Properties properties) {
        return wrapperOf(delegate(properties).getCacheManager(uri, classLoader, properties), properties);
    }

    @Override
    public synchronized CacheManager getCacheManager(@Nullable URI uri, @Nullable ClassLoader classLoader) {
        return wrapperOf(delegate().getCacheManager(uri, classLoader), null);
    }

    @Override
    public synchronized CacheManager getCacheManager() {
        return wrapperOf(delegate().getCacheManager(), null);
    }

    private CacheManager wrapperOf(CacheManager manager, @Nullable Properties properties) {
        GuardedCacheManager wrapper = managers.get(manager);
        if (wrapper == null) {
            forgetClosedManagers();
            try {
                wrapper = new GuardedCacheManager(this, manager, plan(manager.getClassLoader(), properties));
                // Before the start, in which a source's constructor may ask for this manager.
                managers.put(manager, wrapper);
                wrapper.start();
            } catch (RuntimeException e) {
                managers.remove(manager);
                // Left open, it would keep its threads and the lock on a disk tier.
                manager.close();
                throw e;
            }
        }
        return wrapper;
    }

    GuardPlan plan(ClassLoader classLoader, @Nullable Properties properties) {
        URL url = SettingsFile.find(classLoader, properties);
        if (url == null) {
            throw SettingsFile.notFound();
        }
        return plans.computeIfAbsent(url.toString(), key -> new ConfiguredGuards(new SettingsFile(url), classLoader));
    }

    synchronized void forgetClosedManagers() {
        managers.values().removeIf(manager -> {
            boolean closed = manager.isClosed();
            if (closed) {
                manager.release();
            }
            return closed;
        });
        plans.values().removeIf(plan -> !plan.inUse());
    }

    @Override
    public void close() {
        closing(() -> delegate().close());
    }

    @Override
    public void close(ClassLoader classLoader) {
        closing(() -> delegate().close(classLoader));
    }

    @Override
    public void close(URI uri, ClassLoader classLoader) {
        closing(() -> delegate().close(uri, classLoader));
    }

    private void closing(Runnable close) {
        try {
            close.run();
        } finally {
            forgetClosedManagers();
        }
    }

    @Override
    public ClassLoader getDefaultClassLoader() {
        return delegate().getDefaultClassLoader();
    }

    @Override
    public URI getDefaultURI() {
        return delegate().getDefaultURI();
    }

    @Override
    public Properties getDefaultProperties() {
        return delegate().getDefaultProperties();
    }

    @Override
    public boolean isSupported(OptionalFeature feature) {
        return delegate().isSupported(feature);
    }
}
