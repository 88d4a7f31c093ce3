package io.github.cuckooguard.examples.ehcache;

import static java.util.Objects.requireNonNull;

import java.io.PrintStream;
import java.net.URI;
import javax.cache.Cache;
import javax.cache.CacheManager;
import javax.cache.Caching;

/** Floods a read-through cache with ids that do not exist. A system property decides whether it has a guard. */
public final class Shop {
    private static final int LOOKUPS = 10_000;

    private Shop() {}

    public static void main(String[] arguments) throws Exception {
        run(System.out, 5);
    }

    static void run(PrintStream out, int mostRounds) throws Exception {
        try (var database = Products.connect();
                var statement = database.createStatement()) {
            statement.execute("CREATE TABLE product (id BIGINT PRIMARY KEY, name VARCHAR(40))"
                    + " AS SELECT x, 'Product ' || x FROM SYSTEM_RANGE(1, 10000)");
            URI config = requireNonNull(Shop.class.getResource("/ehcache.xml")).toURI();
            try (CacheManager manager = Caching.getCachingProvider().getCacheManager(config, null)) {
                Cache<Long, String> products = manager.getCache("products", Long.class, String.class);
                flood(products, out, mostRounds);

                out.println("An old product: " + products.get(42L));
                products.put(50_000L, "Cuckoo clock");
                products.clear();
                out.println("A new product: " + products.get(50_000L));
            }
        }
    }

    /** A guard admits every id until its first scan, which begins after a second. */
    private static void flood(Cache<Long, String> products, PrintStream out, int mostRounds)
            throws InterruptedException {
        long id = 1_000_000;
        for (int round = 1; ; round++) {
            Products.QUERIES.set(0);
            for (int i = 0; i < LOOKUPS; i++) {
                products.get(id++);
            }
            out.println("Queries for " + LOOKUPS + " absent ids: " + Products.QUERIES);
            if (round == mostRounds || Products.QUERIES.get() < LOOKUPS / 100) {
                return;
            }
            Thread.sleep(1000);
        }
    }
}
