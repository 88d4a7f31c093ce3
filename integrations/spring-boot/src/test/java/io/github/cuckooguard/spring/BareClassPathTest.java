package io.github.cuckooguard.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.annotations.GuardedLookup;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.AbstractPlatformTransactionManager;
import org.springframework.transaction.support.DefaultTransactionStatus;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.ClassUtils;

class BareClassPathTest {
    private static final Pattern OPTIONAL = Pattern.compile(
            "hibernate|persistence|spring-(orm|jdbc|web|data)|actuator|health|micrometer-core|boot-(sql|data|jdbc|jpa)");

    public static class Application implements Callable<List<String>> {
        @GuardedLookup("ids")
        public String find(long id) {
            return "loaded";
        }

        @Override
        public List<String> call() {
            try (var context =
                    Apps.bare(List.of(Apps.OneId.class, Application.class), Apps.quick("ids", "sole-writer"))) {
                Apps.ready(context, "ids");
                Application bean = context.getBean(Application.class);
                return new TransactionTemplate(new NoDatabase())
                        .execute(status -> Arrays.asList(bean.find(1), bean.find(2)));
            }
        }
    }

    @SuppressWarnings("serial")
    static class NoDatabase extends AbstractPlatformTransactionManager {
        @Override
        protected Object doGetTransaction() {
            return this;
        }

        @Override
        protected void doBegin(Object transaction, TransactionDefinition definition) {}

        @Override
        protected void doCommit(DefaultTransactionStatus status) {}

        @Override
        protected void doRollback(DefaultTransactionStatus status) {}
    }

    @Test
    void theStarterNeedsNoJpaJdbcActuatorOrMicrometer() throws Exception {
        List<URL> kept = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            Path path = Path.of(entry);
            if (!OPTIONAL.matcher(path.getFileName().toString()).find()) {
                kept.add(path.toUri().toURL());
            }
        }
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        try (var loader = new URLClassLoader(kept.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Thread.currentThread().setContextClassLoader(loader);
            assertThat(ClassUtils.isPresent("jakarta.persistence.Entity", loader))
                    .isFalse();
            Object application = loader.loadClass(Application.class.getName())
                    .getConstructor()
                    .newInstance();
            assertThat(((Callable<?>) application).call()).isEqualTo(Arrays.asList("loaded", null));
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }
}
