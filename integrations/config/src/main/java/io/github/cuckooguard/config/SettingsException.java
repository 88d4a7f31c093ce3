package io.github.cuckooguard.config;

import org.jspecify.annotations.Nullable;

/** A setting is unknown, missing or wrong. The message names the setting and the fix, and never holds a password. */
public final class SettingsException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    public SettingsException(String message) {
        super(message);
    }

    public SettingsException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
