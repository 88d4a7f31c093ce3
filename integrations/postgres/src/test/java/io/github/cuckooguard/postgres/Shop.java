package io.github.cuckooguard.postgres;

import static org.assertj.core.api.Assertions.fail;

import io.github.cuckooguard.GuardBuilder;
import io.github.cuckooguard.KeyFeed;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.jdbc.JdbcKeySource;
import io.github.cuckooguard.testing.PostgresServer;
import java.io.IOException;
import java.io.StringReader;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.postgresql.PGConnection;
import org.postgresql.ds.PGSimpleDataSource;

/** A schema of one test's own, and whatever the test opens on it. */
final class Shop implements AutoCloseable {
    static final String PRODUCT = "create table product (id bigint primary key, name text, deleted_at timestamptz)";
    static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final AtomicInteger SCHEMAS = new AtomicInteger();
    private static PostgresServer shared;

    final PostgresServer server;
    final String schema = "shop_" + SCHEMAS.incrementAndGet();
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private Connection session;

    /** On a server that lives as long as the JVM. */
    Shop() throws Exception {
        this(sharedServer());
        await(
                "the last test's transactions have ended",
                () -> number("select count(*) from pg_stat_activity where xact_start is not null") == 1);
    }

    Shop(PostgresServer server) throws SQLException {
        this.server = server;
        run("create schema " + schema + "; grant usage on schema " + schema + " to public");
    }

    private static synchronized PostgresServer sharedServer() {
        if (shared == null) {
            // Its transactions and locks would hold up the pruning at random.
            shared = PostgresServer.start("autovacuum=off");
        }
        return shared;
    }

    Shop withLoggedProducts() throws SQLException {
        run(PRODUCT, PostgresKeyLog.installSql("product", "id"));
        return this;
    }

    PGSimpleDataSource dataSource() {
        return dataSource(server.jdbcUrl());
    }

    PGSimpleDataSource dataSource(String url) {
        var dataSource = new PGSimpleDataSource();
        dataSource.setUrl(url);
        dataSource.setCurrentSchema(schema);
        return dataSource;
    }

    /** Creates a role whose name is unique on the server. */
    String role(String name) throws SQLException {
        run("create role " + schema + "_" + name + " login");
        return schema + "_" + name;
    }

    PGSimpleDataSource as(String role) {
        PGSimpleDataSource dataSource = dataSource();
        dataSource.setUser(role);
        return dataSource;
    }

    <T extends AutoCloseable> T closing(T resource) {
        opened.push(resource);
        return resource;
    }

    Connection connect() throws SQLException {
        return closing(dataSource().getConnection());
    }

    private Connection session() throws SQLException {
        if (session == null || !session.isValid(0)) {
            session = connect();
        }
        return session;
    }

    /** Runs statements as the superuser, all in one session. */
    void run(String... statements) throws SQLException {
        run(session(), statements);
    }

    static void run(Connection connection, String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    void copy(String table, String rows) throws SQLException, IOException {
        copy(session(), table, rows);
    }

    static void copy(Connection connection, String table, String rows) throws SQLException, IOException {
        connection
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("copy " + table + " from stdin", new StringReader(rows));
    }

    /** The first column of each row. */
    List<String> list(String query) throws SQLException {
        return list(session(), query);
    }

    static List<String> list(Connection connection, String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(query)) {
            var values = new ArrayList<String>();
            while (result.next()) {
                values.add(result.getString(1));
            }
            return values;
        }
    }

    long number(String query) throws SQLException {
        return Long.parseLong(list(query).get(0));
    }

    /** Lets a minute pass, as far as the pruning can tell. */
    void passMinute() throws SQLException {
        run("update product_id_keylog_state set marked_at = marked_at - interval '61 seconds'");
    }

    /** Prunes everything that has been logged so far. */
    void pruneAll() throws SQLException {
        for (int minute = 0; minute < 2; minute++) {
            passMinute();
            run("do 'begin while product_id_keylog_prune() loop end loop; end'");
        }
    }

    Tail<Long> tail() throws Exception {
        return tail(dataSource());
    }

    Tail<Long> tail(DataSource dataSource) throws Exception {
        return tail(PostgresKeyLog.feed(dataSource, "product", "id", Long.class));
    }

    <K> Tail<K> tail(KeyFeed<K> feed) throws Exception {
        return new Tail<>(closing(feed.subscribe()));
    }

    /** A guard of the products that does not give up on a slow machine. */
    static GuardBuilder<Long> guard(DataSource dataSource) {
        return KeyGuard.builder(JdbcKeySource.builder(dataSource, Long.class)
                        .table("product")
                        .columns("id")
                        .where("deleted_at is null")
                        .build())
                .following(PostgresKeyLog.feed(dataSource, "product", "id", Long.class))
                .falsePositiveRate(2e-9)
                .settlingTime(Duration.ZERO)
                .minRebuildInterval(Duration.ZERO)
                .feedTimeout(PATIENCE)
                .audit(false)
                .jmx(false);
    }

    static void await(String what, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.call()) {
            if (System.nanoTime() - deadline > 0) {
                fail("Gave up waiting until " + what);
            }
            Thread.sleep(5);
        }
    }

    @Override
    public void close() throws Exception {
        while (!opened.isEmpty()) {
            opened.pop().close();
        }
    }
}
