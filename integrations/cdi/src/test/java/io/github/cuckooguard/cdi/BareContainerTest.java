package io.github.cuckooguard.cdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cuckooguard.annotations.GuardedLookup;
import io.github.cuckooguard.annotations.GuardedWrite;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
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
        void insert(long id) {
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

    @ParameterizedTest
    @ValueSource(strings = {"", "|microprofile|jakarta.transaction|jakarta.persistence|cache-api|jpa"})
    @SuppressWarnings("unchecked")
    void methodsAreGuarded(String apis, @TempDir Path directory) throws Exception {
        List<URL> kept = new ArrayList<>();
        Path root = Path.of("../..").toRealPath();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            Path path = Path.of(entry);
            Path name = path.startsWith(root) ? root.relativize(path) : path.getFileName();
            if (!name.toString().matches(".*(" + IMPLEMENTATIONS + apis + ").*")) {
                kept.add(path.toUri().toURL());
            }
        }
        try (var bare = new URLClassLoader(kept.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            assertThatThrownBy(() -> bare.loadClass("com.arjuna.ats.jta.TransactionManager"))
                    .isInstanceOf(ClassNotFoundException.class);
            var program = (Function<Path, List<Long>>)
                    bare.loadClass(Program.class.getName()).getConstructor().newInstance();
            assertThat(program.apply(directory)).containsExactly(7L);
        }
    }
}
