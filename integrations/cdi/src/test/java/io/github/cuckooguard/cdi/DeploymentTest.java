package io.github.cuckooguard.cdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.github.benmanes.caffeine.cache.LoadingCache;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySink;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.KeyType;
import io.github.cuckooguard.annotations.GuardKey;
import io.github.cuckooguard.annotations.GuardedLookup;
import io.github.cuckooguard.annotations.GuardedWrite;
import io.github.cuckooguard.cdi.other.Elsewhere;
import jakarta.annotation.PostConstruct;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.Typed;
import jakarta.enterprise.inject.spi.DeploymentException;
import jakarta.inject.Inject;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeploymentTest {
    interface Annotated {
        @GuardedWrite("rows")
        void onInterface(long id);
    }

    static class Product {
        @GuardedWrite("rows")
        void produced(long id) {}
    }

    @Dependent
    @Typed(Runnable.class)
    static class Mistakes extends Elsewhere implements Annotated, Runnable {
        @Inject
        @Guard("rows")
        KeyGuard<String> wrongGuard;

        @Inject
        @Guard("rows")
        LoadingCache<Long, String> noCache;

        @Produces
        static Product product() {
            return new Product();
        }

        @Produces
        @GuardSource("rows")
        static String notASource() {
            return "";
        }

        @GuardedLookup("rosw")
        String misspelt(long id) {
            return "";
        }

        @GuardedLookup("rows")
        String wrongKey(String id) {
            return id;
        }

        @GuardedWrite("rows")
        static void notIntercepted(long id) {}

        @PostConstruct
        @GuardedWrite(value = "rows", fromResult = true)
        void seed() {}

        void keyAlone(@GuardKey long id) {}

        @Override
        public void onInterface(long id) {}

        @GuardedWrite("rows")
        void insert(long id) {}

        @Override
        public void run() {
            insert(1);
        }
    }

    @ApplicationScoped
    static class Scoped {
        @GuardedWrite("rows")
        void hidden(long id) {}
    }

    @RequestScoped
    static class Session {
        List<Long> ids() {
            return List.of(5L);
        }
    }

    @ApplicationScoped
    static class InRequest implements KeySource<Long> {
        @Inject
        Session session;

        @Override
        public KeyType<Long> keyType() {
            return KeyType.longs();
        }

        @Override
        public void scan(KeySink<Long> sink) {
            session.ids().forEach(sink);
        }

        @Override
        public boolean contains(Long id) {
            return session.ids().contains(id);
        }
    }

    @ApplicationScoped
    @GuardSource("rows")
    static class Circular extends InRequest {
        @Inject
        @Guard("rows")
        KeyGuard<Long> guard;
    }

    @TempDir
    Path directory;

    private static Set<ObjectName> runningGuards() throws Exception {
        return ManagementFactory.getPlatformMBeanServer().queryNames(new ObjectName("io.github.cuckooguard:*"), null);
    }

    @Test
    void everyMistakeIsReportedAtOnceAndNoGuardStaysBehind() throws Exception {
        Throwable failure =
                catchThrowable(() -> new App(directory, App.SOLE_WRITER, Rows.class, Mistakes.class, Scoped.class));
        assertThat(failure)
                .isInstanceOf(DeploymentException.class)
                .hasMessageContainingAll(
                        "Mistakes.wrongGuard: the keys of the guard \"rows\" are java.lang.Long, not java.lang.String",
                        "Mistakes.noCache: there is no cache to guard",
                        "Product.produced(long): its object comes from a producer",
                        "Mistakes: a bean marked @GuardSource must be a KeySource",
                        "Mistakes.misspelt(long): there is no guard named \"rosw\"",
                        "the nearest is \"rows\"",
                        "Mistakes.wrongKey(String): the guard's keys are java.lang.Long",
                        "Mistakes.notIntercepted(long): a static method cannot be intercepted",
                        "Mistakes.seed(): an initializer or life-cycle method is not intercepted",
                        "Elsewhere.inherited(long): it cannot be intercepted from the package of",
                        "Mistakes.keyAlone(long): @GuardKey has no effect",
                        "Annotated.onInterface(long): CDI does not pass an annotation on",
                        "Scoped.hidden(long): Weld does not always intercept this write",
                        "Mistakes.run(): it calls insert on itself");
        assertThat(failure.getMessage().lines()).hasSize(13);
        assertThat(runningGuards()).isEmpty();
    }

    @Test
    void guardsStartAndCloseWithTheContainer() throws Exception {
        KeyGuard<Long> guard;
        try (App app = new App(directory, App.SOLE_WRITER, Rows.class)) {
            assertThat(runningGuards()).hasSize(1);
            guard = app.guard();
            assertThat(guard.mightExist(99)).isFalse();
        }
        assertThat(runningGuards()).isEmpty();
        assertThat(guard.mightExist(99)).isTrue();
    }

    @Test
    void aSourceNamedInTheSettingsIsABeanAndRunsInARequest() {
        String settings = App.SOLE_WRITER + "cuckoo-guard.rows.source=" + InRequest.class.getName();
        try (App app = new App(directory, settings, InRequest.class, Session.class)) {
            assertThat(app.guard().candidates(List.of(1L, 5L))).containsExactly(5L);
        }
    }

    @Test
    void aSourceThatNeedsItsOwnGuardIsToldTheWayOut() {
        assertThatThrownBy(() -> new App(directory, App.SOLE_WRITER, Circular.class, Session.class))
                .hasMessageContainingAll("\"rows\" is needed to create its own source", "Provider");
    }

    @Test
    void twoSourcesOfOneGuardAreRefused() {
        assertThatThrownBy(() -> new App(directory, App.SOLE_WRITER, Rows.class, Circular.class, Session.class))
                .hasStackTraceContaining("Several beans are marked @GuardSource(\"rows\")");
    }
}
