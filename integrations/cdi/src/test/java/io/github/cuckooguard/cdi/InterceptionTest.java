package io.github.cuckooguard.cdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.annotations.GuardKey;
import io.github.cuckooguard.annotations.GuardedDelete;
import io.github.cuckooguard.annotations.GuardedLookup;
import io.github.cuckooguard.annotations.GuardedWrite;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InterceptorBinding;
import jakarta.interceptor.InvocationContext;
import java.io.FileNotFoundException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.LongFunction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InterceptionTest {
    @InterceptorBinding
    @Retention(RetentionPolicy.RUNTIME)
    @interface Forbidden {}

    @Interceptor
    @Forbidden
    @Priority(Interceptor.Priority.APPLICATION)
    static class Security {
        @AroundInvoke
        Object refuse(InvocationContext context) {
            throw new SecurityException("forbidden");
        }
    }

    public record Pair(long left, long right) {}

    interface Saver<T> {
        void save(T row);
    }

    interface WithDefaults {
        void store(long id);

        @GuardedWrite("rows")
        default void storeByDefault(long id) {
            store(id);
        }
    }

    abstract static class Base<K> {
        @Inject
        Rows rows;

        @GuardedLookup("rows")
        public boolean exists(K id) {
            return rows.load((Long) id) != null;
        }
    }

    @ApplicationScoped
    static class Repository extends Base<Long> implements Saver<Pair>, WithDefaults, LongFunction<String> {
        @Inject
        Repository self;

        @Override
        @GuardedLookup("rows")
        public String apply(long id) {
            return rows.load(id);
        }

        @GuardedLookup("rows")
        Optional<String> find(String language, @GuardKey long id) {
            return Optional.ofNullable(rows.load(id)).map(row -> row + " in " + language);
        }

        @GuardedLookup("rows")
        CompletionStage<String> findLater(long id) {
            return CompletableFuture.completedFuture(rows.load(id));
        }

        @GuardedLookup(value = "rows", orThrow = FileNotFoundException.class)
        String require(long id) throws FileNotFoundException {
            return Optional.ofNullable(rows.load(id)).orElseThrow(FileNotFoundException::new);
        }

        @GuardedLookup("rows")
        List<String> findAll(List<Long> ids) {
            return ids.stream().map(rows::load).toList();
        }

        @Forbidden
        @GuardedLookup("rows")
        String secret(long id) {
            return rows.load(id);
        }

        @Override
        @GuardedWrite(value = "rows", property = "left")
        @GuardedWrite(value = "rows", property = "right")
        public void save(Pair pair) {
            rows.ids.addAll(List.of(pair.left(), pair.right()));
        }

        @Override
        public void store(long id) {
            rows.ids.add(id);
        }

        void saveNeighbours(long id) {
            self.save(new Pair(id - 1, id + 1));
        }

        @GuardedDelete("rows")
        void delete(long id) {
            rows.ids.remove(id);
        }
    }

    private static App app;
    private static Repository repository;
    private static KeyGuard<Long> guard;
    private static List<Long> loads;

    @BeforeAll
    static void start(@TempDir Path directory) {
        app = new App(directory, App.SOLE_WRITER, Rows.class, Repository.class, Security.class);
        repository = app.get(Repository.class);
        guard = app.guard();
        loads = app.get(Rows.class).loads;
    }

    @AfterAll
    static void stop() {
        app.close();
    }

    @BeforeEach
    void forgetLoads() {
        loads.clear();
    }

    @Test
    void aDeniedKeyGetsTheAbsentResultWithoutALoad() {
        assertThat(repository.apply(99)).isNull();
        assertThat(repository.exists(99L)).isFalse();
        assertThat(repository.find("en", 99)).isEmpty();
        assertThat(repository.findLater(99)).isCompletedWithValue(null);
        assertThatThrownBy(() -> repository.require(99)).isExactlyInstanceOf(FileNotFoundException.class);
        assertThat(loads).isEmpty();
    }

    @Test
    void anExistingKeyIsLoaded() throws Exception {
        assertThat(repository.apply(1)).isEqualTo("row 1");
        assertThat(repository.exists(1L)).isTrue();
        assertThat(repository.find("en", 1)).contains("row 1 in en");
        assertThat(repository.findLater(1)).isCompletedWithValue("row 1");
        assertThat(repository.require(1)).isEqualTo("row 1");
    }

    @Test
    void aCollectionOfKeysIsNarrowed() {
        assertThat(repository.findAll(List.of(2L, 99L, 1L))).containsExactly("row 2", "row 1");
    }

    @Test
    void aDenialSkipsNoOtherInterceptor() {
        assertThatThrownBy(() -> repository.secret(99)).isInstanceOf(SecurityException.class);
    }

    @Test
    void repeatedWritesAreDeclaredThroughAGenericInterface() {
        Saver<Pair> saver = repository;
        saver.save(new Pair(10, 11));
        assertThat(guard.candidates(List.of(10L, 11L, 99L))).containsExactly(10L, 11L);
    }

    @Test
    void aMethodThatHasABridgeIsInterceptedWhenCalledDirectly() {
        repository.save(new Pair(12, 13));
        assertThat(guard.candidates(List.of(12L, 13L, 99L))).containsExactly(12L, 13L);
    }

    @Test
    void aDefaultMethodIsIntercepted() {
        repository.storeByDefault(20);
        assertThat(repository.exists(20L)).isTrue();
    }

    @Test
    void aBeanMayCallItselfThroughItsInjectedProxy() {
        repository.saveNeighbours(31);
        assertThat(guard.candidates(List.of(30L, 32L, 99L))).containsExactly(30L, 32L);
    }

    @Test
    void aDeletedKeyIsDeniedAgain() {
        repository.delete(3);
        await().until(() -> !guard.mightExist(3));
    }
}
