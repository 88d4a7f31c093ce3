package io.github.cuckooguard.cdi.internal;

import org.jspecify.annotations.Nullable;

/** A place that settings come from. */
public interface SettingsOrigin {
    /** The keys that it can list, including those of other software. */
    Iterable<String> keys();

    @Nullable
    String value(String key);
}
