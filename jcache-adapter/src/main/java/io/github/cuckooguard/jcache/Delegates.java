package io.github.cuckooguard.jcache;

import io.github.cuckooguard.config.Spelling;
import java.net.URL;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.TreeMap;
import javax.cache.CacheException;
import javax.cache.spi.CachingProvider;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the provider to wrap. {@link javax.cache.Caching} is never asked: it would register a second provider, and
 * {@code Caching.getCachingProvider()} would throw from then on.
 */
final class Delegates {
    private Delegates() {}

    static CachingProvider choose(ClassLoader classLoader, @Nullable Properties managerProperties) {
        var available = new TreeMap<String, ServiceLoader.Provider<CachingProvider>>();
        ServiceLoader.load(CachingProvider.class, classLoader).stream()
                .filter(provider -> !GuardedCachingProvider.class.isAssignableFrom(provider.type()))
                .forEach(provider -> available.put(provider.type().getName(), provider));
        if (available.isEmpty()) {
            throw new CacheException("GuardedCachingProvider found no JCache provider to wrap. Add one to the class"
                    + " path, such as org.ehcache:ehcache or com.github.ben-manes.caffeine:jcache");
        }
        String name = System.getProperty(SettingsFile.PROVIDER);
        if (name == null) {
            URL url = SettingsFile.find(classLoader, managerProperties);
            name = url == null ? null : new SettingsFile(url).provider();
        }
        if (name == null) {
            if (available.size() > 1) {
                throw new CacheException("GuardedCachingProvider found several JCache providers. Set "
                        + SettingsFile.PROVIDER + " to one of " + List.copyOf(available.keySet()));
            }
            name = available.firstKey();
        }
        ServiceLoader.Provider<CachingProvider> chosen = available.get(name);
        if (chosen == null) {
            throw new CacheException(SettingsFile.PROVIDER + "=" + name + ": no such JCache provider on the class"
                    + " path; the nearest is "
                    + Spelling.nearest(name, available.keySet()).orElseThrow());
        }
        return chosen.get();
    }
}
