package io.github.cuckooguard.cdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cuckooguard.annotations.GuardedLookup;
import io.github.cuckooguard.annotations.GuardedWrite;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Weld without the optional libraries, and with nothing but their APIs. */
class BareContainerTest {
    private static final String IMPLEMENTATIONS =
            "narayana|agroal|hibernate|smallrye|caffeine|jcache|jboss-transaction";

    @ApplicationScoped
    static class Repository {
        @Inject
        Rows rows;

        @GuardedLookup("rows")
        String find(long id) {
            return rows.load(id);
        }

        @GuardedWrite("rows")
        public void insert(long id) {
            rows.ids.add(id);
        }
    }

    public static class Program implements Function<Path, List<Long>> {
        @Override
        public List<Long> apply(Path directory) {
            try (App app = new App(directory, App.SOLE_WRITER, Rows.class, Repository.class)) {
                app.guard();
                Repository repository = app.get(Repository.class);
                repository.insert(7);
                repository.find(7);
                repository.find(99);
                return app.get(Rows.class).loads;
            }
        }
    }

    /** Looks an absent key up inside a transaction, whose own rows only a feed would report late. */
    public static class InTransaction implements Function<Path, List<Long>> {
        @Override
        public List<Long> apply(Path directory) {
            String settings = directory.endsWith("feed") ? AsyncContextTest.SETTINGS : App.SOLE_WRITER;
            try (App app = new App(
                    directory, settings, Rows.class, Repository.class, Caller.class, AsyncContextTest.Feed.class)) {
                app.guard();
                app.get(Repository.class).find(98);
                app.get(Caller.class).find(99);
                return app.get(Rows.class).loads;
            }
        }
    }

    @ApplicationScoped
    static class Caller {
        @Inject
        Repository repository;

        @Transactional
        void find(long id) {
            repository.find(id);
        }
    }

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"", "|microprofile|jakarta.transaction|jakarta.persistence|cache-api|jpa"})
    void methodsAreGuarded(String apis) throws Exception {
        try (URLClassLoader bare = without(IMPLEMENTATIONS + apis)) {
            assertThatThrownBy(() -> bare.loadClass("com.arjuna.ats.jta.TransactionManager"))
                    .isInstanceOf(ClassNotFoundException.class);
            assertThat(run(bare, Program.class, directory)).containsExactly(7L);
        }
    }

    @Test
    void withoutJpaOnlyAFeedLeavesTheCallersTransactionUnguarded() throws Exception {
        try (URLClassLoader bare = without("jpa")) {
            assertThat(run(bare, InTransaction.class, directory)).isEmpty();
            assertThat(run(bare, InTransaction.class, directory.resolve("feed")))
                    .containsExactly(99L);
        }
    }

    private static URLClassLoader without(String libraries) throws IOException {
        List<URL> kept = new ArrayList<>();
        Path root = Path.of("../..").toRealPath();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            Path path = Path.of(entry);
            Path name = path.startsWith(root) ? root.relativize(path) : path.getFileName();
            if (!name.toString().matches(".*(" + libraries + ").*")) {
                kept.add(path.toUri().toURL());
            }
        }
        return new URLClassLoader(kept.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }

    @SuppressWarnings("unchecked")
    private static List<Long> run(ClassLoader loader, Class<?> program, Path directory) throws Exception {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            Object instance =
                    loader.loadClass(program.getName()).getConstructor().newInstance();
            return ((Function<Path, List<Long>>) instance).apply(directory);
        } finally {
            thread.setContextClassLoader(before);
        }
    }
}
