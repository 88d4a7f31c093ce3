package io.github.cuckooguard.benchmarks.report;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.zaxxer.hikari.HikariDataSource;
import io.github.cuckooguard.GuardBuilder;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.benchmarks.workload.Contender;
import io.github.cuckooguard.benchmarks.workload.Filter;
import io.github.cuckooguard.benchmarks.workload.Rows;
import io.github.cuckooguard.benchmarks.workload.Shape;
import io.github.cuckooguard.caffeine.GuardedCaffeine;
import io.github.cuckooguard.jdbc.JdbcKeySource;
import io.github.cuckooguard.testing.PostgresServer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A rebuild and a flood, on a private PostgreSQL server over loopback. */
final class OnPostgres {
    private static final int ROWS = 2_000_000;

    private final DataSource pool;
    private final KeyGuard<Long> guard;
    private final LongAdder queries = new LongAdder();

    private OnPostgres(DataSource pool, KeyGuard<Long> guard) {
        this.pool = pool;
        this.guard = guard;
    }

    static List<Table> tables() throws Exception {
        try (var server = PostgresServer.start("shared_buffers=512MB");
                var pool = new HikariDataSource()) {
            server.execute(
                    "create table product as select n::bigint id, 'p' || n as name from generate_series(1, " + ROWS
                            + ") n",
                    "alter table product add primary key (id)",
                    "vacuum analyze product");
            pool.setJdbcUrl(server.jdbcUrl());
            try (var guard =
                    Rows.ready(JdbcKeySource.of(pool, "product", "id", Long.class), GuardBuilder::soleWriter)) {
                OnPostgres run = new OnPostgres(pool, guard);
                return List.of(run.rebuild(), run.flood());
            }
        }
    }

    private Table rebuild() throws SQLException {
        List<Double> reads = new ArrayList<>();
        List<Double> rebuilds = new ArrayList<>();
        for (int round = 0; round < 15; round++) {
            long start = System.nanoTime();
            readColumn();
            long between = System.nanoTime();
            guard.rebuild().join();
            reads.add((double) (between - start));
            rebuilds.add((double) (System.nanoTime() - between));
        }
        double ours = Case.median(rebuilds);
        double read = Case.median(reads);
        Goal goal = Goal.costs(1.2);
        Table table =
                new Table("Rebuild from PostgreSQL", "Rebuild of 2M keys", "Only reading them", "Result", "Target");
        table.add(Table.time(ours), Table.time(read), goal.result(ours, read), goal.verdict(ours, read));
        return table;
    }

    private void readColumn() throws SQLException {
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.setFetchSize(10_000);
            long sum = 0;
            try (ResultSet row = statement.executeQuery("select id from product")) {
                while (row.next()) {
                    sum += row.getLong(1);
                }
            }
            if (sum != ROWS * (ROWS + 1L) / 2) {
                throw new IllegalStateException("The read missed rows.");
            }
        }
    }

    @SuppressWarnings("NullAway") // A loader may give null.
    private Table flood() throws Exception {
        LoadingCache<Long, @Nullable String> bare = builder().build(this::load);
        LoadingCache<Long, Optional<String>> negative = builder().build(id -> Optional.ofNullable(load(id)));
        LoadingCache<Long, @Nullable String> behindBloom = builder().build(this::load);
        LoadingCache<Long, @Nullable String> guarded =
                GuardedCaffeine.wrap(builder().build(this::load), guard);
        Filter bloom = Contender.GUAVA.of(new Rows(Shape.SERIAL, ROWS));

        Map<String, Function<Long, Optional<?>>> reads = new LinkedHashMap<>();
        reads.put("Bare Caffeine", id -> Optional.ofNullable(bare.get(id)));
        reads.put("Negative caching", negative::get);
        reads.put("Guava, then Caffeine", id -> Optional.ofNullable(bloom.mightExist(id) ? behindBloom.get(id) : null));
        reads.put("The guard", id -> Optional.ofNullable(guarded.get(id)));
        return new Flood(ROWS, queries).table(reads);
    }

    private static Caffeine<Object, Object> builder() {
        return Caffeine.newBuilder().maximumSize(100_000);
    }

    private @Nullable String load(long id) throws SQLException {
        queries.increment();
        try (Connection connection = pool.getConnection();
                PreparedStatement query = connection.prepareStatement("select name from product where id = ?")) {
            query.setLong(1, id);
            try (ResultSet row = query.executeQuery()) {
                return row.next() ? row.getString(1) : null;
            }
        }
    }
}
