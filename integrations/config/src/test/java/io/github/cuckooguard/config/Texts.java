package io.github.cuckooguard.config;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySource;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;

/** Settings of a guard named "products", written as lines without their prefix. */
final class Texts {
    static final Resources PLAIN = new Resources() {};
    static final Duration PATIENCE = Duration.ofSeconds(60);

    private Texts() {}

    static GuardSettings settings(String... lines) {
        return named("products", lines);
    }

    static GuardSettings named(String name, String... lines) {
        Map<String, String> properties = new TreeMap<>();
        for (String line : String.join("\n", lines).split("\n", -1)) {
            String[] parts = line.split("=", 2);
            properties.put(GuardSettings.key(name, parts[0]), parts[1]);
        }
        return GuardSettings.parseAll(properties).get(name);
    }

    @SuppressWarnings("unchecked")
    static KeyGuard<Object> start(Resources resources, String... lines) {
        GuardSettings settings = settings("settling-time=0", String.join("\n", lines));
        settings.checkComplete(resources);
        return settings.builder((KeySource<Object>) settings.source(resources, null), resources)
                .build();
    }

    static KeyGuard<Object> ready(Resources resources, String... lines) {
        // At this rate, no test meets a false positive.
        KeyGuard<Object> guard = start(resources, "false-positive-rate=2e-9", String.join("\n", lines));
        if (!guard.awaitReady(PATIENCE)) {
            throw new AssertionError(guard.status());
        }
        return guard;
    }
}
