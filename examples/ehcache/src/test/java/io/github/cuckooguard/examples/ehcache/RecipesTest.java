package io.github.cuckooguard.examples.ehcache;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.jcache.GuardedCachingProvider;
import io.github.cuckooguard.jcache.GuardedJCache;
import io.github.cuckooguard.jdbc.JdbcKeySource;
import java.net.URI;
import java.sql.Connection;
import java.time.Duration;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.spi.CachingProvider;
import org.ehcache.jsr107.EhcacheCachingProvider;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The code of docs/jcache.md. */
class RecipesTest {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private Connection database;

    @BeforeEach
    void createTable() throws Exception {
        database = Products.connect();
        try (var statement = database.createStatement()) {
            statement.execute("CREATE TABLE product (id BIGINT PRIMARY KEY, name VARCHAR(40))");
        }
    }

    @AfterEach
    void dropDatabase() throws Exception {
        database.close();
    }

    private CacheManager open(CachingProvider provider) throws Exception {
        URI config = getClass().getResource("/ehcache.xml").toURI();
        return provider.getCacheManager(config, null);
    }

    @Test
    void wrapsInCode() throws Exception {
        var dataSource = new JdbcDataSource();
        dataSource.setURL("jdbc:h2:mem:shop");
        try (CacheManager manager = open(new EhcacheCachingProvider())) {
            KeyGuard<Long> guard = KeyGuard.builder(JdbcKeySource.of(dataSource, "product", "id", Long.class))
                    .soleWriter()
                    .build();
            Cache<Long, String> products = GuardedJCache.wrap(manager.getCache("products"), guard);

            try (guard) {
                assertThat(guard.awaitReady(PATIENCE)).isTrue();
                assertThat(products.get(7L)).isNull();
                assertThat(guard.stats().denials()).isEqualTo(1);
            }
        }
    }

    @Test
    @SuppressWarnings("unchecked")
    void declaresAWriteThatPassesTheCacheBy() throws Exception {
        Products table = new Products();
        long id = 7;
        try (CacheManager manager = open(new GuardedCachingProvider())) {
            Cache<Long, String> products = manager.getCache("products");
            assertThat(products.unwrap(KeyGuard.class).awaitReady(PATIENCE)).isTrue();

            KeyGuard<Long> guard = products.unwrap(KeyGuard.class);
            try (var write = guard.beginWrite(id)) {
                table.write(id, "Cuckoo clock");
            }

            assertThat(products.get(id)).isEqualTo("Cuckoo clock");
        }
    }
}
