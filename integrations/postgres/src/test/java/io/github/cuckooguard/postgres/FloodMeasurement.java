package io.github.cuckooguard.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.github.cuckooguard.GuardBuilder;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.jdbc.JdbcKeySource;
import io.github.cuckooguard.testing.PostgresServer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Prints what a flood of absent keys costs with no guard and in each mode. Not part of the build's tests. */
class FloodMeasurement {
    private static final int THREADS = 64;
    private static final int ROWS = 1_000_000;
    private static final int SAMPLES = 1 << 14;
    private static final Duration WARM_UP = Duration.ofSeconds(3);
    private static final Duration RUN = Duration.ofSeconds(6);
    private static final String WRITE = "insert into product values ";

    private record Lookups(long count, LongStream nanos) {}

    private Shop shop;
    private HikariDataSource pool;
    private boolean insideTransactions;

    @Test
    void flood() throws Exception {
        try (PostgresServer server = PostgresServer.start("shared_preload_libraries=pg_stat_statements");
                Shop opened = new Shop(server)) {
            shop = opened;
            shop.run(
                    "create extension pg_stat_statements",
                    Shop.PRODUCT,
                    "insert into product select generate_series(1, " + ROWS + ")",
                    "vacuum analyze product",
                    PostgresKeyLog.installSql("product", "id"));
            pool = shop.closing(new HikariDataSource());
            pool.setDataSource(shop.dataSource());
            writeInBackground();

            System.out.println("| | Lookups/s | p50, µs | p99, µs | Queries/s | Lookups per query |");
            measure("No guard", key -> true);
            measure("Default", guard());
            measure("maxLag(1 s)", guard().maxLag(Duration.ofSeconds(1)));
            insideTransactions = true;
            measure("Default, each lookup holding one of the feed's connections", guard());
        }
    }

    /** 100 inserts a second, so that catch-ups have work to do. */
    private void writeInBackground() throws SQLException {
        Connection connection = shop.connect();
        var ids = new AtomicLong(ROWS);
        var writer = Executors.newSingleThreadScheduledExecutor();
        Future<?> writing = writer.scheduleAtFixedRate(
                () -> {
                    try {
                        Shop.run(connection, WRITE + "(" + ids.incrementAndGet() + ")");
                    } catch (SQLException e) {
                        throw new IllegalStateException(e);
                    }
                },
                0,
                10,
                TimeUnit.MILLISECONDS);
        shop.closing(() -> {
            boolean failed = writing.isDone();
            writer.shutdownNow();
            assertThat(failed).as("the writer failed").isFalse();
        });
    }

    private GuardBuilder<Long> guard() {
        return KeyGuard.builder(JdbcKeySource.of(pool, "product", "id", Long.class))
                .following(PostgresKeyLog.feed(pool, "product", "id", Long.class));
    }

    private void measure(String name, GuardBuilder<Long> builder) throws Exception {
        try (KeyGuard<Long> guard = builder.build()) {
            assertThat(guard.awaitReady(Shop.PATIENCE)).isTrue();
            measure(name, guard::mightExist);
        }
    }

    private void measure(String name, LongPredicate admits) throws Exception {
        flood(admits, WARM_UP);
        shop.run("select pg_stat_statements_reset()");
        long start = System.nanoTime();
        Lookups lookups = flood(admits, RUN);
        double seconds = (System.nanoTime() - start) / 1e9;
        // All that the server saw from the application: loads, catch-ups, audits and pruning.
        long queries = shop.number("select sum(calls) from pg_stat_statements where query not like '" + WRITE + "%'"
                + " and query not like '%pg_stat_statements%'");
        long[] nanos = lookups.nanos().sorted().toArray();
        System.out.printf(
                "| %s | %,.0f | %,.2f | %,.2f | %,.0f | %,.0f |%n",
                name,
                lookups.count() / seconds,
                nanos[nanos.length / 2] / 1e3,
                nanos[nanos.length / 100 * 99] / 1e3,
                queries / seconds,
                (double) lookups.count() / queries);
    }

    private Lookups flood(LongPredicate admits, Duration time) throws Exception {
        long end = System.nanoTime() + time.toNanos();
        Callable<Lookups> client = () -> lookUpUntil(end, admits);
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        var all = new ArrayList<Lookups>();
        for (Future<Lookups> each : threads.invokeAll(Collections.nCopies(THREADS, client))) {
            all.add(each.get());
        }
        threads.shutdown();
        return new Lookups(
                all.stream().mapToLong(Lookups::count).sum(), all.stream().flatMapToLong(Lookups::nanos));
    }

    /** Keeps an even sample of the times. */
    private Lookups lookUpUntil(long end, LongPredicate admits) throws SQLException {
        var random = ThreadLocalRandom.current();
        long[] nanos = new long[SAMPLES];
        long count = 0;
        for (long start; (start = System.nanoTime()) - end < 0; count++) {
            long key = -1 - random.nextLong(Long.MAX_VALUE);
            lookUp(key, admits);
            long taken = System.nanoTime() - start;
            long slot = count < SAMPLES ? count : random.nextLong(count + 1);
            if (slot < SAMPLES) {
                nanos[(int) slot] = taken;
            }
        }
        return new Lookups(count, Arrays.stream(nanos, 0, (int) Math.min(count, SAMPLES)));
    }

    private void lookUp(long key, LongPredicate admits) throws SQLException {
        if (!insideTransactions && !admits.test(key)) {
            return;
        }
        try (Connection connection = pool.getConnection()) {
            if (insideTransactions && !admits.test(key)) {
                return;
            }
            try (PreparedStatement select = connection.prepareStatement("select name from product where id = ?")) {
                select.setLong(1, key);
                assertThat(select.executeQuery().next()).isFalse();
            }
        }
    }
}
