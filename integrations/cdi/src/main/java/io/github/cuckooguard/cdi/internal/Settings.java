package io.github.cuckooguard.cdi.internal;

import io.github.cuckooguard.config.GuardSettings;
import io.github.cuckooguard.config.PropertiesFile;
import io.github.cuckooguard.config.SettingsException;
import java.net.URL;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The file, then system properties over it, then MicroProfile Config over both. */
final class Settings {
    /** Not the JCache provider's file: an application that uses both would get each guard twice. */
    static final String FILE = "META-INF/cuckoo-guard.properties";

    private static final String JCACHE_FILE_LOCATION = GuardSettings.PREFIX + "config";

    private final Map<String, String> text = new HashMap<>();
    private final Iterable<SettingsOrigin> origins;
    private final Set<String> listed;

    Settings(Iterable<SettingsOrigin> origins, ClassLoader loader) {
        this.origins = origins;
        loader.resources(FILE).forEach(this::read);
        for (String key : System.getProperties().stringPropertyNames()) {
            if (isOurs(key)) {
                text.put(key, System.getProperty(key));
            }
        }
        for (SettingsOrigin origin : origins) {
            for (String key : origin.keys()) {
                if (isOurs(key)) {
                    override(text, key, origin.value(key));
                }
            }
        }
        listed = GuardSettings.parseAll(text).keySet();
    }

    /** The guards that some key names. */
    Set<String> listed() {
        return listed;
    }

    /** Asks for each setting by name, because an environment variable is not listed under its key. */
    GuardSettings of(String guardName) {
        Map<String, String> given = new HashMap<>();
        for (String setting : GuardSettings.names()) {
            String key = GuardSettings.key(guardName, setting);
            if (text.containsKey(key)) {
                given.put(setting, text.get(key));
            }
            origins.forEach(origin -> override(given, setting, origin.value(key)));
        }
        return GuardSettings.parse(guardName, given);
    }

    /** Each jar may bring the settings of its own guards. */
    private void read(URL file) {
        try {
            PropertiesFile.read(file).forEach((key, value) -> {
                String earlier = text.put(key, value);
                if (earlier != null && !earlier.equals(value)) {
                    throw new SettingsException(key + " has another value in an earlier " + FILE + "; keep one");
                }
            });
        } catch (SettingsException e) {
            throw new SettingsException(file + ": " + e.getMessage(), e);
        }
    }

    /** In MicroProfile Config an empty value erases a setting. */
    private static void override(Map<String, String> values, String key, @Nullable String value) {
        if (value != null) {
            values.compute(key, (unused, earlier) -> value.isEmpty() ? null : value);
        }
    }

    private static boolean isOurs(String key) {
        return key.startsWith(GuardSettings.PREFIX) && !key.equals(JCACHE_FILE_LOCATION);
    }
}
