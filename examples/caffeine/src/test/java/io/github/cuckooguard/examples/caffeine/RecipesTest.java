package io.github.cuckooguard.examples.caffeine;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.CacheLoader;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySink;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.KeyType;
import io.github.cuckooguard.caffeine.GuardedCaffeine;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.h2.jdbcx.JdbcConnectionPool;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The code of docs/caffeine.md. */
class RecipesTest {
    private static final Product UNKNOWN = new Product(0, "Unknown");

    private final JdbcConnectionPool pool = JdbcConnectionPool.create("jdbc:h2:mem:" + UUID.randomUUID(), "", "");
    private final Products products = new Products(pool);
    private KeyGuard<Long> guard;
    private long id;

    record ProductLoader(Products products) implements CacheLoader<Long, Product>, KeySource<Long> {
        @Override
        public Product load(Long id) throws SQLException {
            return products.find(id);
        }

        @Override
        public KeyType<Long> keyType() {
            return KeyType.longs();
        }

        @Override
        public void scan(KeySink<Long> sink) throws SQLException {
            products.forEachId(sink);
        }

        @Override
        public boolean contains(Long id) throws SQLException {
            return products.exists(id);
        }
    }

    @BeforeEach
    void findADeniedId() throws SQLException {
        products.createTable(10);
        guard = KeyGuard.builder(new ProductLoader(products))
                .soleWriter()
                .settlingTime(Duration.ZERO)
                .build();
        assertThat(guard.awaitReady(Duration.ofSeconds(30))).isTrue();
        id = LongStream.range(100, 200)
                .filter(key -> !guard.mightExist(key))
                .findFirst()
                .orElseThrow();
    }

    @AfterEach
    void close() {
        guard.close();
        pool.dispose();
    }

    private Product findOrCreate(long key) {
        try {
            if (!products.exists(key)) {
                products.insert(new Product(key, "New"));
            }
            return products.find(key);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Test
    void optionalValues() {
        LoadingCache<Long, Optional<Product>> bare =
                Caffeine.newBuilder().build(key -> Optional.ofNullable(products.find(key)));
        LoadingCache<Long, Optional<Product>> cache = GuardedCaffeine.wrap(bare, guard);

        assertThat(cache.get(id)).isEmpty();
        assertThat(products.queries()).isZero();
    }

    @Test
    void placeholder() {
        LoadingCache<Long, Product> bare = Caffeine.newBuilder()
                .build(key -> Optional.ofNullable(products.find(key)).orElse(UNKNOWN));
        LoadingCache<Long, Product> cache = GuardedCaffeine.wrap(bare, guard, UNKNOWN);

        assertThat(cache.get(id)).isSameAs(UNKNOWN);
        assertThat(products.queries()).isZero();
    }

    @Test
    void getOrCreate() {
        Cache<Long, Product> cache = GuardedCaffeine.wrap(Caffeine.newBuilder().<Long, Product>build(), guard);

        Product product = cache.asMap().computeIfAbsent(id, this::findOrCreate);

        assertThat(product).isEqualTo(new Product(id, "New"));
        assertThat(guard.mightExist(id)).isTrue();
    }

    @Test
    void asynchronous() {
        AsyncLoadingCache<Long, Product> bare = Caffeine.newBuilder().buildAsync(products::find);
        AsyncLoadingCache<Long, Product> cache = GuardedCaffeine.wrap(bare, guard);
        CompletableFuture<Product> product = cache.get(id); // of null, if the id is denied

        assertThat(product).isCompletedWithValue(null);
    }

    @Test
    void loaderThatIsTheSourceToo() {
        LoadingCache<Long, Product> cache =
                GuardedCaffeine.wrap(Caffeine.newBuilder().build(new ProductLoader(products)), guard);

        assertThat(cache.get(id)).isNull();
        assertThat(cache.get(1L)).isEqualTo(new Product(1, "Product 1"));
        assertThat(products.queries()).isEqualTo(1);
    }
}
