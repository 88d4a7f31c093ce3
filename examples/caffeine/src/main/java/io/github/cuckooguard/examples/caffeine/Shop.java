package io.github.cuckooguard.examples.caffeine;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.KeyType;
import io.github.cuckooguard.caffeine.GuardedCaffeine;
import java.io.PrintStream;
import java.sql.SQLException;
import java.time.Duration;
import org.h2.jdbcx.JdbcConnectionPool;

/** Looks up products, adds one, deletes it, and meets a flood of ids that do not exist. */
public final class Shop {
    private Shop() {}

    public static void main(String[] args) throws SQLException {
        run(System.out);
    }

    static void run(PrintStream out) throws SQLException {
        JdbcConnectionPool pool = JdbcConnectionPool.create("jdbc:h2:mem:shop", "", "");
        try {
            Products products = new Products(pool);
            products.createTable(10_000);
            serve(products, out);
        } finally {
            pool.dispose();
        }
    }

    @SuppressWarnings("NullAway") // a loader may give null
    private static void serve(Products products, PrintStream out) throws SQLException {
        KeySource<Long> ids = KeySource.of(KeyType.longs(), products::forEachId, products::exists);
        KeyGuard<Long> guard = KeyGuard.builder(ids).soleWriter().build();
        LoadingCache<Long, Product> cache =
                GuardedCaffeine.wrap(Caffeine.newBuilder().maximumSize(10_000).build(products::find), guard);
        guard.awaitReady(Duration.ofSeconds(30)); // optional: until then, every key is admitted
        Product none = cache.get(50_000L); // null, and no query
        try (var write = guard.beginWrite(50_000L)) { // declare each new key
            products.insert(new Product(50_000L, "Cuckoo clock"));
        }
        Product clock = cache.get(50_000L);

        out.println("Before the insert: " + none);
        out.println("After the insert: " + clock);

        products.delete(50_000L);
        cache.invalidate(50_000L);
        guard.deleted(50_000L);
        out.println("After the delete: " + cache.get(50_000L));

        long before = products.queries();
        for (long id = 1_000_000; id < 1_100_000; id++) {
            if (cache.get(id) != null) {
                throw new IllegalStateException("Found the product " + id);
            }
        }
        out.println("Queries for 100,000 ids that do not exist: " + (products.queries() - before));
        guard.close();
    }
}
