package io.github.cuckooguard.config;

import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The text of one guard's settings, and the one place that quotes it in a message. */
final class Entries {
    private final String guard;
    private final Map<Setting, String> text = new EnumMap<>(Setting.class);

    Entries(String guard, Map<Setting, String> typed) {
        this.guard = guard;
        // Spaces around a value are invisible in a file, but may be part of a password.
        typed.forEach(
                (setting, value) -> text.put(setting, setting == Setting.JDBC_PASSWORD ? value : Spelling.trim(value)));
        text.forEach((setting, value) -> {
            if (value.isEmpty() && setting != Setting.JDBC_PASSWORD) {
                throw new SettingsException(key(setting) + " is empty: give it a value or remove it");
            }
        });
    }

    String guard() {
        return guard;
    }

    Set<Setting> given() {
        return text.keySet();
    }

    boolean has(Setting setting) {
        return text.containsKey(setting);
    }

    @Nullable
    String get(Setting setting) {
        return text.get(setting);
    }

    String require(Setting setting, String advice) {
        String value = text.get(setting);
        if (value == null) {
            throw missing(setting, advice);
        }
        return value;
    }

    String key(Setting setting) {
        return GuardSettings.key(guard, setting.key());
    }

    SettingsException missing(Setting setting, String advice) {
        return new SettingsException(key(setting) + " is missing: " + advice);
    }

    SettingsException wrong(Setting setting, String problem) {
        return new SettingsException(quote(setting) + ": " + problem);
    }

    /** Runs a step that depends on a setting, and blames that setting if it fails. */
    <T extends @Nullable Object> T blame(Setting setting, Callable<T> step) {
        try {
            return step.call();
        } catch (SettingsException e) {
            throw e;
        } catch (IllegalArgumentException e) {
            throw new SettingsException(quote(setting) + ": " + e.getMessage(), e);
        } catch (Exception e) {
            throw new SettingsException(quote(setting) + ": " + e, e);
        }
    }

    /** Hands the setting's text, if it is given, to a step that may reject it. */
    void ifGiven(Setting setting, Consumer<String> step) {
        String value = text.get(setting);
        if (value != null) {
            blame(setting, () -> {
                step.accept(value);
                return value;
            });
        }
    }

    String quote(Setting setting) {
        String value = text.get(setting);
        // A URL may be typed under another setting, such as jdbc.data-source, and brings its password along.
        return key(setting) + (value == null || setting.isSecret() || value.contains("jdbc:") ? "" : "=" + value);
    }
}
