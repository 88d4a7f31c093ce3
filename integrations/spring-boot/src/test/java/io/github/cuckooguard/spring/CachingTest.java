package io.github.cuckooguard.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cuckooguard.GuardMode;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.annotations.GuardedLookup;
import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongFunction;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.caffeine.CaffeineCacheManager;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CachingTest {
    private final ConfigurableApplicationContext context =
            Apps.bare(List.of(Apps.OneId.class, Caches.class, Rows.class), Apps.quick("ids", "sole-writer"));
    private final KeyGuard<Long> guard = Apps.ready(context, "ids");
    private final Rows rows = context.getBean(Rows.class);
    private final CacheManager caches = context.getBean(CacheManager.class);

    @EnableCaching
    static class Caches {
        @Bean
        CacheManager cacheManager() {
            CaffeineCacheManager manager = new CaffeineCacheManager();
            manager.setAsyncCacheMode(true);
            return manager;
        }
    }

    static class Rows {
        private final List<Object> loads = new ArrayList<>();

        public List<Object> loads() {
            return loads;
        }

        @Cacheable("plain")
        @GuardedLookup("ids")
        public Optional<String> plain(long id) {
            return load(id);
        }

        @Cacheable(cacheNames = "locked", sync = true)
        @GuardedLookup("ids")
        public Optional<String> locked(long id) {
            return load(id);
        }

        @Cacheable("later")
        @GuardedLookup("ids")
        public CompletableFuture<Optional<String>> later(long id) {
            return CompletableFuture.completedFuture(load(id));
        }

        @Cacheable(cacheNames = "laterLocked", sync = true)
        @GuardedLookup("ids")
        public CompletableFuture<Optional<String>> laterLocked(long id) {
            return CompletableFuture.completedFuture(load(id));
        }

        @Cacheable("strict")
        @GuardedLookup(value = "ids", orThrow = NoSuchElementException.class)
        public String strict(long id) {
            return load(id).orElseThrow();
        }

        @Cacheable("many")
        @GuardedLookup("ids")
        public List<Long> many(List<Long> ids) {
            loads.add(ids);
            return ids;
        }

        private Optional<String> load(long id) {
            loads.add(id);
            return id == 1 ? Optional.of("one") : Optional.empty();
        }
    }

    @BeforeEach
    void reset() {
        guard.setMode(GuardMode.DENY);
        rows.loads().clear();
        caches.getCacheNames().forEach(name -> caches.getCache(name).clear());
    }

    @AfterAll
    void close() {
        context.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "locked", "later", "laterLocked"})
    void aDeniedKeyIsNeitherLoadedNorCachedAndAnAdmittedOneIsBoth(String method) {
        LongFunction<Optional<String>> find = switch (method) {
            case "plain" -> rows::plain;
            case "locked" -> rows::locked;
            case "later" -> id -> rows.later(id).join();
            default -> id -> rows.laterLocked(id).join();
        };
        for (int i = 0; i < 2; i++) {
            assertThat(find.apply(1)).contains("one");
            assertThat(find.apply(2)).isEmpty();
        }
        assertThat(rows.loads()).containsExactly(1L);
        assertThat(caches.getCache(method).get(1L)).isNotNull();
        assertThat(caches.getCache(method).get(2L)).isNull();
    }

    @Test
    void anEntryOfTheCacheIsNeverHidden() {
        caches.getCache("plain").put(2L, "two");
        assertThat(rows.plain(2)).contains("two");
    }

    @Test
    void aChosenExceptionPassesThroughTheCache() {
        assertThatThrownBy(() -> rows.strict(2)).isInstanceOf(NoSuchElementException.class);
        assertThat(rows.loads()).isEmpty();
    }

    @Test
    void aNarrowedLookupIsCachedUnderTheKeysThatWereAsked() {
        assertThat(rows.many(List.of(1L, 2L))).containsExactly(1L);
        assertThat(rows.many(List.of(1L, 2L))).containsExactly(1L);
        assertThat(rows.many(List.of(2L))).isEmpty();
        assertThat(rows.loads()).containsExactly(List.of(1L));
    }

    @Test
    void inShadowModeTheCacheWorksAsIfThereWereNoGuard() {
        guard.setMode(GuardMode.SHADOW);
        assertThat(rows.plain(2)).isEmpty();
        assertThat(rows.plain(2)).isEmpty();
        assertThat(rows.loads()).containsExactly(2L);
        assertThat(guard.stats().shadowDenials()).isEqualTo(1);
    }
}
