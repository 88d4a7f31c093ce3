package io.github.cuckooguard.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.net.URL;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a properties file of settings. */
public final class PropertiesFile {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([\\w.-]+)}");

    private PropertiesFile() {}

    /**
     * The keys and values of a file in UTF-8.
     *
     * @throws SettingsException saying what is wrong; the caller adds the file's name
     */
    public static Map<String, String> read(URL url) {
        Collector collector = new Collector();
        try (InputStream in = url.openStream()) {
            String text = new String(in.readAllBytes(), UTF_8);
            collector.load(new StringReader(text.replaceFirst("^\uFEFF", "")));
            return collector.values;
        } catch (SettingsException e) {
            throw e;
        } catch (IllegalArgumentException e) {
            throw new SettingsException("a backslash starts an escape; write \\\\ for the character itself", e);
        } catch (IOException e) {
            throw new SettingsException("cannot be read: " + e, e);
        }
    }

    /** A value that is nothing but <code>${NAME}</code> keeps a secret out of the file. */
    private static String resolve(String key, String value) {
        Matcher placeholder = PLACEHOLDER.matcher(Spelling.trim(value));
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
    private static final class Collector extends Properties {
        private final Map<String, String> values = new HashMap<>();

        @Override
        public synchronized @Nullable Object put(Object name, Object text) {
            String key = Spelling.trim((String) name);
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
