package io.github.cuckooguard.cdi;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.github.benmanes.caffeine.jcache.spi.CaffeineCachingProvider;
import io.github.cuckooguard.KeyGuard;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javax.cache.configuration.MutableConfiguration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheInjectionTest {
    @Dependent
    static class Caches {
        @Produces
        @Unguarded("rows")
        LoadingCache<Long, String> names(Rows rows) {
            return Caffeine.newBuilder().maximumSize(10_000).build(rows::load);
        }

        @Produces
        @ApplicationScoped
        @Unguarded("rows")
        AsyncLoadingCache<Long, Optional<String>> later(Rows rows) {
            return Caffeine.newBuilder().executor(Runnable::run).buildAsync(id -> Optional.ofNullable(rows.load(id)));
        }

        @Produces
        @ApplicationScoped
        @Unguarded("rows")
        javax.cache.Cache<Long, String> standard() {
            return new CaffeineCachingProvider()
                    .getCacheManager()
                    .createCache("rows", new MutableConfiguration<Long, String>().setTypes(Long.class, String.class));
        }

        void close(@Disposes @Unguarded("rows") javax.cache.Cache<Long, String> cache) {
            cache.getCacheManager().close();
        }
    }

    @Dependent
    static class Service {
        @Inject
        @Guard("rows")
        LoadingCache<Long, String> names;

        @Inject
        @Guard("rows")
        KeyGuard<Long> guard;

        @Inject
        @Guard("rows")
        Cache<Long, String> plain;

        @Inject
        @Guard("rows")
        AsyncLoadingCache<Long, Optional<String>> later;

        @Inject
        @Guard("rows")
        AsyncCache<Long, Optional<String>> plainLater;

        @Inject
        @Guard("rows")
        javax.cache.Cache<Long, String> standard;
    }

    private static App app;
    private static Service service;
    private static List<Long> loads;

    @BeforeAll
    static void start(@TempDir Path directory) {
        app = new App(directory, App.SOLE_WRITER, Rows.class, Caches.class, Service.class);
        service = app.get(Service.class);
        assertThat(service.guard).isSameAs(app.guard());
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
    void aLoadingCacheLoadsOnlyExistingKeys() {
        assertThat(service.names.get(99L)).isNull();
        assertThat(service.names.get(1L)).isEqualTo("row 1");
        assertThat(loads).containsExactly(1L);
    }

    @Test
    void aCacheOfOptionalsGivesTheEmptyOne() {
        assertThat(service.later.get(99L)).isCompletedWithValue(Optional.empty());
        assertThat(service.later.get(2L)).isCompletedWithValue(Optional.of("row 2"));
        assertThat(loads).containsExactly(2L);
    }

    @Test
    void everyInjectionPointSharesOneCache() {
        Service other = app.get(Service.class);
        assertThat(other.plain).isSameAs(service.names);
        assertThat(other.plainLater).isSameAs(service.later);
        assertThat(other.standard).isSameAs(service.standard);
    }

    @Test
    void aJCachePutDeclaresItsKey() {
        assertThat(service.guard.mightExist(7)).isFalse();
        service.standard.put(7L, "seven");
        assertThat(service.guard.mightExist(7)).isTrue();
        assertThat(service.standard.get(7L)).isEqualTo("seven");
    }
}
