package io.github.cuckooguard.cdi;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.KeyGuard;
import jakarta.enterprise.inject.se.SeContainer;
import jakarta.enterprise.inject.se.SeContainerInitializer;
import jakarta.enterprise.util.TypeLiteral;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** A Weld SE container with its own settings files. It finds the extension as an application's container does. */
final class App implements AutoCloseable {
    static final String FILE = "META-INF/cuckoo-guard.properties";
    static final String MICROPROFILE = "META-INF/microprofile-config.properties";
    static final String SOLE_WRITER = quick("rows") + "cuckoo-guard.rows.writes=sole-writer\n";

    final SeContainer container;

    App(Path directory, String settings, Class<?>... beans) {
        this(directory, Map.of(FILE, settings), beans);
    }

    App(Path directory, Map<String, String> files, Class<?>... beans) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        try {
            Files.createDirectories(directory.resolve("META-INF"));
            for (var file : files.entrySet()) {
                Files.writeString(directory.resolve(file.getKey()), file.getValue());
            }
            thread.setContextClassLoader(
                    new URLClassLoader(new URL[] {directory.toUri().toURL()}, App.class.getClassLoader()));
            container =
                    SeContainerInitializer.newInstance().addBeanClasses(beans).initialize();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    /** No waiting, no audit and no commit grace, so that only a held write protects an uncommitted key. */
    static String quick(String guard) {
        return """
                cuckoo-guard.NAME.settling-time=0s
                cuckoo-guard.NAME.min-rebuild-interval=0s
                cuckoo-guard.NAME.commit-grace=0s
                cuckoo-guard.NAME.false-positive-rate=0.000001
                cuckoo-guard.NAME.audit=false
                """.replace("NAME", guard);
    }

    <T> T get(Class<T> type) {
        return container.select(type).get();
    }

    /** The guard named "rows", once it denies. */
    KeyGuard<Long> guard() {
        KeyGuard<Long> guard = container
                .select(new TypeLiteral<KeyGuard<Long>>() {}, Guard.Literal.of("rows"))
                .get();
        assertThat(guard.awaitReady(Duration.ofSeconds(30)))
                .as("%s", guard.status())
                .isTrue();
        return guard;
    }

    @Override
    public void close() {
        container.close();
    }
}
