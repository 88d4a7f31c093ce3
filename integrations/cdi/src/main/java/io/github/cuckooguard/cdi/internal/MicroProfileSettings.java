package io.github.cuckooguard.cdi.internal;

import io.github.cuckooguard.config.SettingsException;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.ConfigValue;
import org.eclipse.microprofile.config.spi.ConfigProviderResolver;
import org.jspecify.annotations.Nullable;

/** Settings from MicroProfile Config. */
@Singleton
public class MicroProfileSettings implements SettingsOrigin {
    private final @Nullable Config config;

    @Inject
    MicroProfileSettings(BeanResources resources) {
        ConfigProviderResolver resolver = resolver();
        config = resolver == null ? null : resolver.getConfig(resources.classLoader());
    }

    @Override
    public Iterable<String> keys() {
        return config == null ? List.of() : config.getPropertyNames();
    }

    @Override
    public @Nullable String value(String key) {
        if (config == null) {
            return null;
        }
        ConfigValue found = config.getConfigValue(key);
        if (found.getValue() == null && found.getRawValue() != null) {
            throw new SettingsException(key + " refers to a property that is not set; set it, or give a default");
        }
        return found.getValue();
    }

    private static @Nullable ConfigProviderResolver resolver() {
        try {
            return ConfigProviderResolver.instance();
        } catch (IllegalStateException e) {
            // The API is on the class path without an implementation.
            return null;
        }
    }
}
