package io.github.cuckooguard.jdbc;

import static io.github.cuckooguard.jdbc.Guards.eventually;
import static io.github.cuckooguard.jdbc.Guards.scanned;
import static io.github.cuckooguard.jdbc.Guards.sink;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cuckooguard.testing.MariaDbServer;
import io.github.cuckooguard.testing.PgBouncer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A scan gives every key or fails, and a confirm never says "no" on a partial view. */
@Timeout(180)
class WholeScanTest {
    /** More rows than a scan holds in its buffers, so that it is still reading when the first key arrives. */
    private static final int MANY = 60_000;

    private static JdbcKeySource<Long> ids(DataSource dataSource, String table) {
        return JdbcKeySource.of(dataSource, table, "id", Long.class);
    }

    private static void assertRefusesToAnswer(JdbcKeySource<Long> source, String reason) {
        assertThatThrownBy(() -> scanned(source))
                .isInstanceOf(SQLException.class)
                .hasMessageContaining(reason);
        assertThatThrownBy(() -> source.contains(1L)).hasMessageContaining(reason);
        assertThatThrownBy(source::verify).hasMessageContaining(reason);
    }

    @Test
    void rowLevelSecurityFailsTheScanUnlessTheRoleBypassesIt() throws Exception {
        String table = Db.POSTGRES.ids(100);
        String role = Db.newName();
        Db.POSTGRES.execute(
                "create role " + role + " login",
                "alter table " + table + " enable row level security",
                "create policy few on " + table + " using (id > 90)",
                "create view " + table + "_view as select id from " + table,
                "alter view " + table + "_view owner to " + role,
                "grant select on " + table + " to " + role);
        DataSource limited = Db.postgres().dataSource("postgres", role);
        assertThat(Db.ask(limited, "select count(*) from " + table)).isEqualTo("10");

        assertRefusesToAnswer(ids(limited, table), "row-level security");
        assertRefusesToAnswer(ids(Db.POSTGRES.shared(), table + "_view"), "row-level security");
        Db.POSTGRES.execute("alter role " + role + " bypassrls");
        assertThat(scanned(ids(limited, table))).hasSize(100);
    }

    @ParameterizedTest
    @EnumSource
    void ignoresARowLimitOnNewStatements(Db db) throws Exception {
        String table = db.ids(100);
        assertThat(scanned(ids(Fakes.limitingRows(db.shared(), 10), table))).hasSize(100);
    }

    @ParameterizedTest
    @CsvSource({
        "MARIADB, sessionVariables=sql_select_limit=1",
        "MYSQL_DRIVER, sessionVariables=sql_select_limit=1",
        "MYSQL_DRIVER, maxRows=1"
    })
    void ignoresARowLimitOfTheSessionAndKeepsIt(Db db, String setting) throws Exception {
        String table = db.table("name varchar(9), id bigint", "('a', 1)", "('b', 2)", "('c', 3)");
        try (var pool = Db.pool(db.url() + "&" + setting, 1)) {
            assertThat(scanned(ids(pool, table))).hasSize(3);
            assertThat(Db.ask(pool, "select @@sql_select_limit")).isEqualTo("1");
        }
    }

    @Test
    void aLimitThatOnlyWarnsFailsTheScan() throws Exception {
        String table = Db.MARIADB.ids(1000);
        String query = "select id from " + table + " limit rows examined 100";
        for (String url : List.of(Db.mariaDb().jdbcUrl(), Db.mariaDb().mysqlJdbcUrl())) {
            try (var pool = Db.pool(url, 1)) {
                Job<Boolean> job = Job.start(pool, database -> {
                    database.stream(query, row -> {});
                    return true;
                });
                assertThatThrownBy(() -> job.await(Guards.PATIENCE)).hasMessageContaining("may be incomplete");
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void dropsTheOldSnapshotOfAPooledConnection(Db db) throws Exception {
        String table = db.ids(10);
        try (Connection connection = db.connect()) {
            var source = ids(Fakes.carelessPool(connection), table);
            connection.setAutoCommit(false);
            connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
            if (db.isMariaDb()) {
                connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
            }
            for (long id = 11; id <= 12; id++) {
                String count = Db.ask(connection, "select count(*) from " + table);
                db.execute("insert into " + table + " values (" + id + ")");
                assertThat(Db.ask(connection, "select count(*) from " + table)).isEqualTo(count);
                assertThat(id == 11 ? scanned(source).contains(id) : source.contains(id))
                        .isTrue();
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "MYSQL_DRIVER", "H2"})
    void doesNotSeeADeleteThatMayRollBack(Db db) throws Exception {
        String table = db.ids(10);
        try (Connection reader = db.connect();
                Connection writer = db.connect()) {
            reader.setTransactionIsolation(Connection.TRANSACTION_READ_UNCOMMITTED);
            writer.setAutoCommit(false);
            Db.execute(writer, "delete from " + table);
            var source = ids(Fakes.carelessPool(reader), table);
            assertThat(scanned(source)).hasSize(10);
            assertThat(source.contains(1L)).isTrue();
            writer.rollback();
        }
    }

    @ParameterizedTest
    @EnumSource
    void missesNoRowWhileOthersAreDeletedOrMoved(Db db) throws Exception {
        String table = db.table("id bigint, place bigint primary key");
        db.execute("insert into " + table + " select n, n from " + Db.numbers(MANY));
        var seen = new BitSet();
        ids(db.shared(), table).scan(sink(key -> {
            if (seen.isEmpty()) {
                db.execute(
                        "delete from " + table + " where place <= 100",
                        "update " + table + " set place = -place where place > " + (MANY - 100));
            }
            seen.set(((Long) key).intValue());
        }));
        assertThat(seen.nextClearBit(101)).isEqualTo(MANY + 1);
    }

    @ParameterizedTest
    @CsvSource({"extended", "simple"})
    void waitsForATruncateAndReloadOfAPartition(String queryMode) throws Exception {
        String table = Db.newName();
        String part = table + "_part";
        Db.POSTGRES.execute(
                "create table " + table + " (id bigint) partition by range (id)",
                "create table " + part + " partition of " + table + " default",
                "insert into " + table + " select generate_series(1, 100)");
        try (var pool = Db.pool(Db.POSTGRES.url() + "&preferQueryMode=" + queryMode, 1);
                Connection loader = Db.POSTGRES.connect()) {
            pool.setTransactionIsolation("TRANSACTION_REPEATABLE_READ");
            var source = ids(pool, table);
            loader.setAutoCommit(false);
            Db.execute(loader, "truncate " + part, "insert into " + part + " select generate_series(1, 100)");
            var scan = new FutureTask<>(() -> scanned(source));
            new Thread(scan).start();
            eventually("the scan waits", () -> Db.POSTGRES.waitingFor(table) == 1);
            loader.commit();
            assertThat(scan.get()).hasSize(100);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRES", "MARIADB", "MYSQL_DRIVER"})
    void aKilledConnectionFailsTheScan(Db db) throws Exception {
        String table = db.ids(1000);
        try (var pool = Db.pool(db.url(), 1)) {
            String id = Db.ask(pool, db.isMariaDb() ? "select connection_id()" : "select pg_backend_pid()");
            var source = Guards.endless(pool, table);
            var count = new AtomicInteger();
            assertThatThrownBy(() -> source.scan(sink(key -> {
                        if (count.incrementAndGet() == 400) {
                            db.execute(db.isMariaDb() ? "kill " + id : "select pg_terminate_backend(" + id + ")");
                        }
                    })))
                    .isInstanceOf(SQLException.class);
            assertThat(count).hasValueGreaterThan(400);
            assertThat(scanned(ids(pool, table))).hasSize(1000);
        }
    }

    @Test
    void streamsInTheSimpleProtocolAndThroughATransactionPooler() throws Exception {
        String table = Db.POSTGRES.ids(Database.FETCH_SIZE * 2);
        try (var bouncer = PgBouncer.inFrontOf(Db.postgres())) {
            for (String url : List.of(bouncer.jdbcUrl("postgres"), Db.POSTGRES.url() + "&preferQueryMode=simple")) {
                try (var pool = Db.pool(url, 1)) {
                    assertThat(scanned(ids(pool, table))).hasSize(Database.FETCH_SIZE * 2);
                    assertThat(ids(pool, table).containsEach(List.of(0L, 1L))).containsExactly(false, true);
                    assertThatThrownBy(() -> Guards.endless(pool, table).scan(sink(key -> {
                                throw new SQLException("a first key came");
                            })))
                            .hasRootCauseMessage("a first key came");
                }
            }
        }
    }

    @Test
    void aStandbyIsNotAskedUntilItIsPromoted() throws Exception {
        String table = Db.POSTGRES.ids(10);
        try (var standby = Db.postgres().startStandby()) {
            var source = ids(standby.dataSource(), table);
            assertRefusesToAnswer(source, "is a standby");
            standby.promote();
            assertThat(scanned(source)).hasSize(10);
        }
    }

    @Test
    void aMariaDbReplicaIsNotAskedUnlessDeclaredPrimary() throws Exception {
        try (var replica = MariaDbServer.start("server-id=2", "replicate-do-db=none");
                var plainUser = Db.pool(replica.mysqlJdbcUrl().replace("user=root", "user=reader"), 1)) {
            replica.execute(
                    "create table t (id bigint)",
                    "insert into t values (1)",
                    "create user reader@'127.0.0.1'",
                    "grant select on t to reader@'127.0.0.1'",
                    "set global read_only = on");
            var source = ids(replica.dataSource(), "t");
            assertRefusesToAnswer(source, "is read-only");

            replica.execute("set global read_only = off");
            assertThat(scanned(ids(plainUser, "t"))).containsExactly(1L);
            replica.execute("change master to master_host = '127.0.0.1', master_user = 'root', master_port = "
                    + Db.mariaDb().port());
            assertRefusesToAnswer(source, "replicates from another");

            replica.execute("set global replicate_wild_ignore_table = '%.%'", "start slave");
            eventually(
                    "it replicates",
                    () -> !"0"
                            .equals(
                                    Db.ask(
                                            replica.dataSource(),
                                            "select variable_value from information_schema.global_status where variable_name = 'slaves_running'")));
            assertRefusesToAnswer(ids(plainUser, "t"), "replicates from another");

            var trusting = JdbcKeySource.builder(plainUser, Long.class)
                    .table("t")
                    .columns("id")
                    .treatAsPrimary();
            assertThat(scanned(trusting.build())).containsExactly(1L);
        }
    }
}
