package io.github.cuckooguard.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.testing.PostgresServer;
import java.sql.Connection;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.postgresql.ds.PGSimpleDataSource;

/** Restarts, crashes, failovers and replication. */
class ServersTest {
    private static PostgresServer server;
    private Shop shop;

    @BeforeAll
    static void startServer() {
        server = PostgresServer.start("wal_level=logical");
    }

    @AfterAll
    static void stopServer() {
        if (server != null) {
            server.close();
        }
    }

    @BeforeEach
    void openShop() throws Exception {
        shop = new Shop(server).withLoggedProducts();
    }

    @AfterEach
    void closeShop() throws Exception {
        shop.close();
    }

    @Test
    void aRestartIsAGap() throws Exception {
        Tail<Long> tail = shop.tail();
        server.restart();
        tail.assertUnavailable();
        tail.assertGap("restarted");
    }

    @Test
    void aCrashIsAGapEvenIfAnotherReaderReopensTheLogFirst() throws Exception {
        Tail<Long> tail = shop.tail();
        shop.run("insert into product values (1)");
        server.crash();
        server.resume();
        shop.tail();
        tail.assertUnavailable();
        tail.assertGap("restarted");
    }

    @Test
    void aTransactionPreparedBeforeACrashIsAdmittedWhenItCommits() throws Exception {
        shop.run("begin", "insert into product values (7)", "prepare transaction 'survivor'");
        server.crash();
        server.resume();
        KeyGuard<Long> guard = shop.closing(Shop.guard(shop.dataSource()).build());
        Shop.await("the key is denied", () -> !guard.mightExist(7L));
        shop.run("commit prepared 'survivor'");
        assertThat(guard.mightExist(7L)).isTrue();
        Shop.await("it denies again", () -> !guard.mightExist(8L));
        assertThat(guard.mightExist(7L)).isTrue();
    }

    @Test
    void aFailoverThatLostCommitsDeniesNoKeyOfTheNewPrimary() throws Exception {
        PostgresServer standby = shop.closing(server.startStandby());
        assertThatThrownBy(() -> shop.tail(shop.dataSource(standby.jdbcUrl()))).hasMessageContaining("is a standby");
        standby.promote();
        PGSimpleDataSource primary = shop.dataSource();
        primary.setApplicationName("guard");
        KeyGuard<Long> guard = shop.closing(Shop.guard(primary).build());
        for (int lost = 1; lost <= 5; lost++) {
            shop.run("insert into product values (" + lost + ")");
        }
        Shop.await("it denies", () -> !guard.mightExist(100L));

        // These reuse the ids of the lost transactions, which the guard's snapshot has passed.
        Connection promoted = shop.closing(shop.dataSource(standby.jdbcUrl()).getConnection());
        for (int id = 100; id < 120; id++) {
            Shop.run(promoted, "insert into product values (" + id + ")");
        }
        shop.tail(shop.dataSource(standby.jdbcUrl()));
        primary.setPortNumbers(new int[] {standby.port()});
        shop.run("select pg_terminate_backend(pid) from pg_stat_activity where application_name = 'guard'");

        Shop.await("it has rebuilt", () -> !guard.mightExist(1L));
        for (long id = 100; id < 120; id++) {
            assertThat(guard.mightExist(id)).isTrue();
        }
    }

    @Test
    void rowsThatArriveByLogicalReplicationAreDelivered() throws Exception {
        String origin = server.createDatabase();
        Connection publisher =
                shop.closing(shop.dataSource(server.jdbcUrl(origin)).getConnection());
        Shop.run(publisher, "create schema " + shop.schema, Shop.PRODUCT, "insert into product values (1)");
        // The publisher's own log must stay out of this.
        Shop.run(publisher, PostgresKeyLog.installSql("product", "id"), "create publication everything for all tables");
        Shop.run(publisher, "select pg_create_logical_replication_slot('shop', 'pgoutput')");

        Tail<Long> tail = shop.tail();
        shop.run("create subscription shop connection '" + server.uri(origin)
                + "' publication everything with (create_slot = false)");
        shop.closing(() -> shop.run("drop subscription shop"));
        Shop.await("the table is copied", () -> shop.number("select count(*) from product") == 1);
        Shop.run(publisher, "insert into product values (2)");
        Shop.await("the insert is applied", () -> shop.number("select count(*) from product") == 2);
        assertThat(tail.catchUp()).containsExactlyInAnyOrder(1L, 2L);
    }
}
