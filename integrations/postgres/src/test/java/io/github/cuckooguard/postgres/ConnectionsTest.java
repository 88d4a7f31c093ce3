package io.github.cuckooguard.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.github.cuckooguard.testing.PgBouncer;
import java.sql.Connection;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.ds.PGSimpleDataSource;

/** Pools, poolers, driver settings and lost connections. */
class ConnectionsTest extends OnShop {
    private HikariDataSource poolOfOne(Consumer<HikariConfig> settings) {
        var config = new HikariConfig();
        config.setDataSource(shop.dataSource());
        config.setMaximumPoolSize(1);
        settings.accept(config);
        return shop.closing(new HikariDataSource(config));
    }

    private PGSimpleDataSource named() {
        PGSimpleDataSource dataSource = shop.dataSource();
        dataSource.setApplicationName(shop.schema);
        return dataSource;
    }

    private String sessions() {
        return " from pg_stat_activity where application_name = '" + shop.schema + "'";
    }

    private void assertFollows(Tail<Long> tail) throws Exception {
        // Enough rounds for the driver to switch to named statements and binary results.
        for (long id = 1; id <= 12; id++) {
            shop.run("insert into product values (" + id + ")");
            assertThat(tail.catchUp()).containsExactly(id);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "preferQueryMode=simple",
                "prepareThreshold=-1",
                "stringtype=unspecified",
                "autosave=always",
                "defaultRowFetchSize=1",
                "readOnly=true&readOnlyMode=always",
                "options=-c%20default_transaction_isolation=serializable"
            })
    void worksWithTheDriversSettings(String setting) throws Exception {
        assertFollows(shop.withLoggedProducts().tail(shop.dataSource(shop.server.jdbcUrl() + "&" + setting)));
    }

    @Test
    void worksThroughPgBouncer() throws Exception {
        PgBouncer bouncer = shop.withLoggedProducts().closing(PgBouncer.inFrontOf(shop.server));
        var dataSource = new PGSimpleDataSource();
        dataSource.setUrl(bouncer.jdbcUrl("postgres"));
        assertFollows(shop.tail(PostgresKeyLog.feed(dataSource, shop.schema + ".product", "id", Long.class)));
    }

    @Test
    void leavesAPoolsConnectionFreeAndAsItWas() throws Exception {
        shop.withLoggedProducts();
        HikariDataSource pool = poolOfOne(config -> {
            config.setAutoCommit(false);
            config.setTransactionIsolation("TRANSACTION_SERIALIZABLE");
            // Leaves a transaction open, with a snapshot.
            config.setConnectionInitSql("select count(*) from product");
        });
        Tail<Long> tail = shop.tail(pool);
        assertFollows(tail);
        shop.run("drop table product_id_keylog");
        tail.assertGap("product_id_keylog");
        try (Connection connection = pool.getConnection()) {
            assertThat(connection.getAutoCommit()).isFalse();
            assertThat(connection.getNetworkTimeout()).isZero();
            assertThat(Shop.list(connection, "show transaction_isolation")).containsExactly("serializable");
        }
    }

    @Test
    void aSerializableReaderTakesNoPredicateLocks() throws Exception {
        shop.withLoggedProducts();
        Tail<Long> tail = shop.tail(poolOfOne(config -> config.setTransactionIsolation("TRANSACTION_SERIALIZABLE")));
        Shop.run(shop.connect(), "begin isolation level serializable", "insert into product values (100)");
        assertFollows(tail);
        assertThat(shop.number("select count(*) from pg_locks where mode = 'SIReadLock'"))
                .isZero();
    }

    @Test
    void neverCommitsSomeoneElsesWrites() throws Exception {
        shop.withLoggedProducts();
        HikariDataSource pool = poolOfOne(config -> {
            config.setAutoCommit(false);
            config.setConnectionInitSql("insert into product values (1)");
        });
        assertThatThrownBy(() -> shop.tail(pool)).hasMessageContaining("uncommitted writes");
        assertThat(shop.list("select id from product")).isEmpty();
    }

    @Test
    void anEmptyPoolLosesNothing() throws Exception {
        HikariDataSource pool = poolOfOne(config -> config.setConnectionTimeout(1000));
        Tail<Long> tail = shop.withLoggedProducts().tail(pool);
        try (Connection taken = pool.getConnection()) {
            Shop.run(taken, "insert into product values (1)");
            tail.assertUnavailable();
        }
        assertThat(tail.catchUp()).containsExactly(1L);
    }

    @Test
    void keepsAnUnpooledConnectionAndLosesNothingWhenItIsCut() throws Exception {
        Tail<Long> tail = shop.withLoggedProducts().tail(named());
        long process = shop.number("select pid" + sessions());
        assertFollows(tail);
        assertThat(shop.list("select pid" + sessions())).containsExactly("" + process);

        shop.run("select pg_terminate_backend(pid)" + sessions(), "insert into product values (100)");
        Shop.await("it is cut", () -> shop.number("select count(*)" + sessions()) == 0);
        tail.assertUnavailable();
        assertThat(tail.catchUp()).containsExactly(100L);

        tail.reader.close();
        Shop.await("it is closed", () -> shop.number("select count(*)" + sessions()) == 0);
    }

    @Test
    void closingBreaksOffACatchUpThatWaits() throws Exception {
        Tail<Long> tail = shop.withLoggedProducts().tail(named());
        shop.run("alter function product_id_keylog_read set lock_timeout = 0");
        Shop.run(shop.connect(), "begin", "lock table product_id_keylog");
        CompletableFuture<Void> waiting = CompletableFuture.runAsync(tail::assertUnavailable);
        Shop.await("it waits", () -> shop.number("select count(*)" + sessions() + " and wait_event_type = 'Lock'") > 0);
        tail.reader.close();
        assertThat(waiting).succeedsWithin(Shop.PATIENCE);
        tail.assertGap("The feed is closed");
    }
}
