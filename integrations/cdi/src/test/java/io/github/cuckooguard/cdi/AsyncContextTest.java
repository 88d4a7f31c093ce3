package io.github.cuckooguard.cdi;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.KeyFeed;
import io.github.cuckooguard.annotations.GuardedLookup;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.context.control.RequestContextController;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.eclipse.microprofile.context.ThreadContext;
import org.eclipse.microprofile.context.spi.ContextManagerProvider;
import org.eclipse.microprofile.context.spi.ThreadContextProvider;
import org.eclipse.microprofile.context.spi.ThreadContextSnapshot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A lookup that returns a stage, and whose key the guard knows only once its feed has caught up. */
class AsyncContextTest {
    private static final ThreadLocal<String> TENANT = new ThreadLocal<>();
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    static final String SETTINGS = App.quick("rows") + "cuckoo-guard.rows.feed-timeout=30s\n"
            + "cuckoo-guard.rows.writes=" + Feed.class.getName();

    @Singleton
    static class Feed implements KeyFeed<Long> {
        final ReentrantLock gate = new ReentrantLock();

        @Inject
        Rows rows;

        @Override
        public Reader<Long> subscribe() {
            return new Reader<>() {
                @Override
                public void catchUp(Changes<Long> changes) {
                    gate.lock();
                    try {
                        rows.ids.forEach(changes::written);
                    } finally {
                        gate.unlock();
                    }
                }

                @Override
                public void close() {}
            };
        }
    }

    @RequestScoped
    static class Request {
        private String user = "nobody";

        void logIn(String name) {
            user = name;
        }

        String user() {
            return user;
        }
    }

    @ApplicationScoped
    static class Repository {
        @Inject
        Rows rows;

        @Inject
        Request request;

        @GuardedLookup("rows")
        CompletableFuture<String> find(long id) {
            return CompletableFuture.completedFuture(rows.load(id) + " for " + request.user());
        }

        @GuardedLookup("rows")
        CompletableFuture<String> tenant(long id) {
            return CompletableFuture.completedFuture(TENANT.get());
        }
    }

    @Dependent
    static class Propagation implements ThreadContextProvider {
        @Produces
        ThreadContext context() {
            return ContextManagerProvider.instance()
                    .getContextManagerBuilder()
                    .withThreadContextProviders(this)
                    .build()
                    .newThreadContextBuilder()
                    .propagated(ThreadContext.ALL_REMAINING)
                    .cleared()
                    .build();
        }

        @Override
        public ThreadContextSnapshot currentContext(Map<String, String> properties) {
            String tenant = TENANT.get();
            return () -> {
                TENANT.set(tenant);
                return TENANT::remove;
            };
        }

        @Override
        public ThreadContextSnapshot clearedContext(Map<String, String> properties) {
            return () -> TENANT::remove;
        }

        @Override
        public String getThreadContextType() {
            return "tenant";
        }
    }

    @TempDir
    Path directory;

    /** Inserts row 7 and makes the call while the feed is held up. */
    private static <T> T beforeTheFeedKnows(App app, Supplier<T> call) {
        app.guard();
        ReentrantLock gate = app.get(Feed.class).gate;
        gate.lock();
        try {
            app.get(Rows.class).ids.add(7L);
            return call.get();
        } finally {
            gate.unlock();
        }
    }

    @Test
    void outsideARequestTheMethodRunsLaterInOneOfItsOwn() {
        try (App app = new App(directory, SETTINGS, Rows.class, Feed.class, Request.class, Repository.class)) {
            Repository repository = app.get(Repository.class);
            var found = beforeTheFeedKnows(app, () -> {
                var pending = repository.find(7);
                assertThat(pending).isNotDone();
                return pending;
            });
            assertThat(found).succeedsWithin(PATIENCE).isEqualTo("row 7 for nobody");
            assertThat(repository.find(99)).succeedsWithin(PATIENCE).isNull();
            assertThat(app.get(Rows.class).loads).containsExactly(7L);
        }
    }

    @Test
    void aCallThatWouldLoseItsRequestGoesAheadAtOnce() {
        try (App app = new App(directory, SETTINGS, Rows.class, Feed.class, Request.class, Repository.class)) {
            RequestContextController request = app.get(RequestContextController.class);
            request.activate();
            try {
                app.get(Request.class).logIn("admin");
                assertThat(beforeTheFeedKnows(
                                app, () -> app.get(Repository.class).find(7).getNow("waiting")))
                        .isEqualTo("row 7 for admin");
            } finally {
                request.deactivate();
            }
        }
    }

    @Test
    void contextPropagationCarriesTheCallersContext() {
        try (App app = new App(
                directory, SETTINGS, Rows.class, Feed.class, Request.class, Repository.class, Propagation.class)) {
            TENANT.set("north");
            var seen = beforeTheFeedKnows(app, () -> {
                var pending = app.get(Repository.class).tenant(7);
                assertThat(pending).isNotDone();
                return pending;
            });
            assertThat(seen).succeedsWithin(PATIENCE).isEqualTo("north");
        } finally {
            TENANT.remove();
        }
    }
}
