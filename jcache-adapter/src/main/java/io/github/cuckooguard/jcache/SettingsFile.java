package io.github.cuckooguard.jcache;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cuckooguard.config.GuardSettings;
import io.github.cuckooguard.config.SettingsException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/** The properties file of a {@link GuardedCachingProvider}. */
final class SettingsFile {
    static final String LOCATION = GuardSettings.PREFIX + "config";
    static final String PROVIDER = GuardSettings.PREFIX + "provider";
    static final String CREATED_LATER = GuardSettings.PREFIX + "created-later";

    private static final String DEFAULT_NAME = "cuckoo-guard.properties";
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([\\w.-]+)}\\s*");

    private final URL url;
    private final Map<String, String> values = new HashMap<>();
    private final Map<String, GuardSettings> guards;

    SettingsFile(URL url) {
        this.url = url;
        try (InputStream in = url.openStream()) {
            String text = new String(in.readAllBytes(), UTF_8);
            new Collector().load(new StringReader(text.replaceFirst("^\uFEFF", "")));
            guards = GuardSettings.parseAll(values, List.of(PROVIDER, CREATED_LATER));
        } catch (SettingsException e) {
            throw failure(e.getMessage(), e);
        } catch (IllegalArgumentException e) {
            throw failure("a backslash starts an escape; write \\\\ for the character itself", e);
        } catch (IOException e) {
            throw failure("cannot be read: " + e, e);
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
        return name == null ? null : name.strip();
    }

    List<String> createdLater() {
        return Arrays.stream(values.getOrDefault(CREATED_LATER, "").split(",", -1))
                .map(String::strip)
                .toList();
    }

    CacheException failure(@Nullable String problem, @Nullable Throwable cause) {
        return new CacheException(this + ": " + problem, cause);
    }

    @Override
    public String toString() {
        return url.toString();
    }

    /** A value that is nothing but <code>${NAME}</code> keeps a secret out of the file. */
    private static String resolve(String key, String value) {
        Matcher placeholder = PLACEHOLDER.matcher(value);
        if (!placeholder.matches()) {
            return value;
        }
        String name = placeholder.group(1);
        String resolved = System.getProperty(name, System.getenv(name));
        if (resolved == null) {
            throw new SettingsException(key + ": no system property or environment variable is named " + name);
        }
        return resolved;
    }

    /** Sees every line, where plain properties would let the last of two lines win unnoticed. */
    @SuppressWarnings("serial")
    private final class Collector extends Properties {
        @Override
        public synchronized @Nullable Object put(Object name, Object text) {
            String key = (String) name;
            String line = key + text;
            if (line.indexOf('\uFFFD') >= 0 || line.indexOf('\0') >= 0) {
                throw new SettingsException("the file is not UTF-8; save it as UTF-8");
            }
            String value = resolve(key, (String) text);
            String earlier = values.put(key, value);
            if (earlier != null && !earlier.strip().equals(value.strip())) {
                throw new SettingsException(key + " is given twice, with different values; remove one");
            }
            return null;
        }
    }
}
