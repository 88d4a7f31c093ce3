package io.github.cuckooguard.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.testing.MariaDbServer;
import io.github.cuckooguard.testing.PostgresServer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Times rebuilds of a large table against only reading its column. Runs only when named; see docs/databases.md. */
class LargeTableMeasurement {
    private static final int ROWS = Integer.getInteger("rows", 10_000_000);
    private static final int ROUNDS = Integer.getInteger("rounds", 5);
    private static final boolean TEXT = Boolean.getBoolean("textKeys");

    @BeforeAll
    static void requireASmallHeap() {
        assertThat(Runtime.getRuntime().maxMemory())
                .as("the heap: pass -DargLine=-Xmx128m")
                .isLessThanOrEqualTo(128L << 20);
    }

    @Test
    void postgres() throws Exception {
        try (var server = PostgresServer.start()) {
            server.execute(
                    "create unlogged table t as select " + (TEXT ? "'user' || n" : "n::bigint")
                            + " as k from generate_series(1, " + ROWS + ") n",
                    "vacuum analyze t");
            measure("PostgreSQL", server.jdbcUrl(), Database.FETCH_SIZE);
        }
    }

    @Test
    void mariaDb() throws Exception {
        try (var server = MariaDbServer.start("innodb-buffer-pool-size=1G", "innodb-log-file-size=512M")) {
            server.execute(
                    "create table t (id bigint primary key" + (TEXT ? ", k varchar(30))" : ")"),
                    "set unique_checks = 0, foreign_key_checks = 0",
                    "insert into t select seq" + (TEXT ? ", concat('user', seq)" : "") + " from seq_1_to_" + ROWS,
                    TEXT ? "do 0" : "alter table t rename column id to k");
            measure("MariaDB", server.jdbcUrl(), Database.FETCH_SIZE);
            measure("MariaDB with MySQL's driver", server.mysqlJdbcUrl(), Integer.MIN_VALUE);
        }
    }

    private static void measure(String name, String url, int fetchSize) throws Exception {
        try (var pool = Db.pool(url, 2)) {
            if (TEXT) {
                measure(name, pool, fetchSize, String.class, n -> "user" + n);
            } else {
                measure(name, pool, fetchSize, Long.class, n -> n);
            }
        }
    }

    private static <K> void measure(String name, DataSource pool, int fetchSize, Class<K> keyClass, LongFunction<K> key)
            throws Exception {
        var source = JdbcKeySource.of(pool, "t", "k", keyClass);
        try (var guard = KeyGuard.builder(source).name("large").soleWriter().build()) {
            assertThat(guard.awaitReady(Duration.ofMinutes(10))).isTrue();
            long first = guard.stats().lastRebuildTime().toMillis();
            var reads = new long[ROUNDS];
            var rebuilds = new long[ROUNDS];
            for (int round = 0; round < ROUNDS; round++) {
                reads[round] = read(pool, fetchSize);
                guard.rebuild().get();
                rebuilds[round] = guard.stats().lastRebuildTime().toMillis();
            }
            assertThat(LongStream.rangeClosed(1, ROWS).allMatch(n -> guard.mightExist(key.apply(n))))
                    .isTrue();
            assertThat(LongStream.range(-100_000, 0)
                            .filter(n -> guard.mightExist(key.apply(n)))
                            .count())
                    .isLessThan(100);
            System.out.printf(
                    "%s, %,d %s keys: read %d ms %s, rebuild %d ms %s, ratio %.2f; first build %d ms%n",
                    name,
                    ROWS,
                    keyClass.getSimpleName(),
                    median(reads),
                    Arrays.toString(reads),
                    median(rebuilds),
                    Arrays.toString(rebuilds),
                    (double) median(rebuilds) / median(reads),
                    first);
        }
    }

    /** Streams the column in the way that the driver documents, and does nothing with the values. */
    private static long read(DataSource pool, int fetchSize) throws Exception {
        long start = System.nanoTime();
        long count = 0;
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.setFetchSize(fetchSize);
            try (ResultSet row = statement.executeQuery("select k from t")) {
                while (row.next()) {
                    count += Long.signum(TEXT ? row.getString(1).length() : row.getLong(1));
                }
            }
        }
        assertThat(count).isEqualTo(ROWS);
        return (System.nanoTime() - start) / 1_000_000;
    }

    private static long median(long[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }
}
