package io.github.cuckooguard.jdbc;

import static io.github.cuckooguard.jdbc.Guards.eventually;
import static io.github.cuckooguard.jdbc.Guards.scanned;
import static io.github.cuckooguard.jdbc.Guards.sink;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.github.cuckooguard.KeyGuard;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a source does with the application's connections. */
@Timeout(180)
class ConnectionsTest {
    @ParameterizedTest
    @EnumSource
    void handsAConnectionBackAsItWasFound(Db db) throws Exception {
        String table = db.ids(10);
        for (boolean autoCommit : List.of(true, false)) {
            try (Connection connection = db.connect()) {
                connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
                connection.setAutoCommit(autoCommit);
                List<Object> before = settings(db, connection);
                var source = JdbcKeySource.of(Fakes.carelessPool(connection), table, "id", Long.class);
                var missing = JdbcKeySource.of(Fakes.carelessPool(connection), "missing", "id", Long.class);

                assertThat(scanned(source)).hasSize(10);
                assertThat(source.contains(1L)).isTrue();
                assertThatThrownBy(() -> scanned(missing)).hasMessageContaining("table missing was not found");

                assertThat(settings(db, connection)).isEqualTo(before);
                Db.execute(connection, "update " + table + " set id = id where id = 1");
            }
        }
    }

    private static List<Object> settings(Db db, Connection connection) throws SQLException {
        String query = switch (db) {
            case POSTGRES -> "select string_agg(setting, ' ' order by name) from pg_settings";
            case MARIADB, MYSQL_DRIVER -> "select concat(@@sql_select_limit, @@autocommit)";
            case H2 -> "select count(*) from information_schema.session_state";
            case SQLITE -> "pragma read_uncommitted";
        };
        return List.of(
                connection.getAutoCommit(),
                connection.getTransactionIsolation(),
                connection.isReadOnly(),
                Db.ask(connection, query));
    }

    @ParameterizedTest
    @EnumSource
    void aPoolOfOneServesTheApplicationAfterAnAbandonedScan(Db db) throws Exception {
        String table = db.ids(1000);
        try (var pool = Db.pool(db.url(), 1)) {
            assertThatThrownBy(() -> Guards.endless(pool, table).scan(sink(key -> {
                        throw new SQLException("enough");
                    })))
                    .hasRootCauseMessage("enough");
            assertReleased(pool);
            try (Connection connection = pool.getConnection()) {
                assertThat(connection.getAutoCommit()).isTrue();
                assertThat(Db.ask(connection, "select count(*) from " + table)).isEqualTo("1000");
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void closingTheGuardStopsAScanThatYieldsNothing(Db db) throws Exception {
        String table = db.ids(1000);
        try (var pool = Db.pool(db.url(), 1)) {
            var source = JdbcKeySource.builder(pool, Long.class)
                    .scanSql("select a.id from %1$s a, %1$s b, %1$s c, %1$s d where a.id + b.id + c.id + d.id = 0"
                            .formatted(table))
                    .containsSql("select 1 from " + table + " where id = ?")
                    .startupTimeout(Duration.ZERO)
                    .build();
            try (KeyGuard<Long> guard = Guards.starting(source)) {
                eventually("the scan runs", ConnectionsTest::isStreaming);
                assertThat(guard.mightExist(-1L)).isTrue();
            }
            assertReleased(pool);
            assertThat(Db.ask(pool, "select count(*) from " + table)).isEqualTo("1000");
        }
    }

    private static boolean isStreaming() {
        var frames = new ArrayList<StackTraceElement>();
        Thread.getAllStackTraces().values().forEach(stack -> frames.addAll(List.of(stack)));
        return frames.stream()
                .anyMatch(frame -> frame.getClassName().equals(Scan.class.getName())
                        && frame.getMethodName().equals("read"));
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "MARIADB", "MYSQL_DRIVER"})
    void aScanOrConfirmBehindALockTimesOut(Db db) throws Exception {
        String table = db.ids(10);
        try (var pool = Db.pool(db.url(), 1);
                Connection locker = db.connect()) {
            var source = JdbcKeySource.of(pool, table, "id", Long.class);
            var impatient = JdbcKeySource.builder(pool, Long.class)
                    .table(table)
                    .columns("id")
                    .confirmTimeout(Duration.ofMillis(200))
                    .build();
            locker.setAutoCommit(false);
            Db.execute(locker, "lock table " + table + (db.isMariaDb() ? " write" : ""));

            assertThatThrownBy(() -> impatient.contains(99L)).isInstanceOf(SQLTimeoutException.class);
            assertReleased(pool);
            try (var guard =
                    Guards.builder(source).scanTimeout(Duration.ofMillis(300)).build()) {
                eventually("the scan is given up", () -> guard.stats().failedRebuilds() > 0);
                assertThat(guard.stats().lastFailure()).contains("scanTimeout");
                assertThat(guard.mightExist(99L)).isTrue();
            }
            assertReleased(pool);
            eventually("no query is left on the server", () -> db.waitingFor(table) == 0);
        }
    }

    private static void assertReleased(HikariDataSource pool) throws Exception {
        eventually("the connection returns", () -> pool.getHikariPoolMXBean().getActiveConnections() == 0);
        eventually(
                "the threads end",
                () -> Thread.getAllStackTraces().keySet().stream()
                        .noneMatch(thread -> thread.getName().startsWith("cuckoo-guard-jdbc")));
    }

    @ParameterizedTest
    @EnumSource
    void leavesAConnectionThatTheApplicationSharesAlone(Db db) throws Exception {
        String table = db.ids(1);
        try (Connection connection = db.connect()) {
            connection.setAutoCommit(false);
            Db.execute(connection, "insert into " + table + " values (2)");
            var source = JdbcKeySource.of(Fakes.sharing(connection), table, "id", Long.class);
            assertThatThrownBy(() -> scanned(source)).hasMessageContaining("use a pool");
            connection.commit();
        }
        assertThat(Db.ask(db.shared(), "select count(*) from " + table)).isEqualTo("2");
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "H2"})
    void doesNotRollBackWritesThatItFindsOnAConnection(Db db) throws Exception {
        String table = db.ids(1);
        try (Connection connection = db.connect()) {
            connection.setAutoCommit(false);
            Db.execute(connection, "insert into " + table + " values (2)");
            var source = JdbcKeySource.of(Fakes.carelessPool(connection), table, "id", Long.class);
            assertThatThrownBy(() -> scanned(source)).hasMessageContaining("uncommitted writes");
            connection.commit();
            assertThat(scanned(source)).hasSize(2);
        }
    }
}
