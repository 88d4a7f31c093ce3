package io.github.cuckooguard.jcache;

import io.github.cuckooguard.config.GuardSettings;
import io.github.cuckooguard.config.PropertiesFile;
import io.github.cuckooguard.config.SettingsException;
import io.github.cuckooguard.config.Spelling;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/** The properties file of a {@link GuardedCachingProvider}. */
final class SettingsFile {
    static final String LOCATION = GuardSettings.PREFIX + "config";
    static final String PROVIDER = GuardSettings.PREFIX + "provider";
    static final String CREATED_LATER = GuardSettings.PREFIX + "created-later";

    private static final String DEFAULT_NAME = "cuckoo-guard.properties";

    private final URL url;
    private final Map<String, String> values;
    private final Map<String, GuardSettings> guards;

    SettingsFile(URL url) {
        this.url = url;
        try {
            values = PropertiesFile.read(url);
            guards = GuardSettings.parseAll(values, List.of(PROVIDER, CREATED_LATER));
        } catch (SettingsException e) {
            throw failure(e.getMessage(), e);
        }
    }

    /** The file that the manager's or the system's properties name, else the default one if it exists. */
    static @Nullable URL find(ClassLoader classLoader, @Nullable Properties managerProperties) {
        String location = managerProperties == null ? null : managerProperties.getProperty(LOCATION);
        if (location == null) {
            location = System.getProperty(LOCATION);
        }
        if (location == null) {
            return classLoader.getResource(DEFAULT_NAME);
        }
        URL url;
        try {
            if (location.startsWith("file:") || location.startsWith("jar:")) {
                url = URI.create(location).toURL();
            } else if (!location.startsWith("classpath:") && Files.isRegularFile(Path.of(location))) {
                url = Path.of(location).toRealPath().toUri().toURL();
            } else {
                url = classLoader.getResource(location.replaceFirst("^(classpath:)?/?", ""));
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new CacheException(LOCATION + "=" + location + ": " + e.getMessage(), e);
        }
        if (url == null) {
            throw new CacheException(LOCATION + "=" + location + ": no such file or class-path resource");
        }
        return url;
    }

    static CacheException notFound() {
        return new CacheException("GuardedCachingProvider found no " + DEFAULT_NAME + " on the class path. Add one, or"
                + " give its place in the system property " + LOCATION);
    }

    Map<String, GuardSettings> guards() {
        return guards;
    }

    @Nullable
    String provider() {
        String name = values.get(PROVIDER);
        return name == null ? null : Spelling.trim(name);
    }

    List<String> createdLater() {
        return Arrays.stream(values.getOrDefault(CREATED_LATER, "").split(",", -1))
                .map(Spelling::trim)
                .toList();
    }

    CacheException failure(@Nullable String problem, @Nullable Throwable cause) {
        return new CacheException(this + ": " + problem, cause);
    }

    @Override
    public String toString() {
        return url.toString();
    }
}
