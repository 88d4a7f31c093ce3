package io.github.cuckooguard.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever could let a row arrive unlogged is a gap, and never makes a write fail. */
class BlindSpotsTest extends OnShop {
    private static final String PARTITIONED = "create table product (id bigint) partition by range (id);"
            + " create table low partition of product for values from (0) to (5)";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "alter table product disable trigger all; insert into product values (7);"
                        + " alter table product enable always trigger product_id_keylog",
                "insert into product values (1); alter table product alter id type numeric using id + 6",
                "alter table product rename id to other; insert into product values (7);"
                        + " alter table product rename other to id",
                "alter table product add twin bigint default 7; alter table product rename id to old;"
                        + " alter table product rename twin to id; alter table product drop old",
                "alter table product_id_keylog rename to away; insert into product values (7);"
                        + " alter table away rename to product_id_keylog",
                "insert into product values (7); truncate product_id_keylog",
                "insert into product values (7); delete from product_id_keylog",
                "truncate product"
            })
    void aPassingChangeIsAGapThatNeedsNoRepair(String change) throws Exception {
        shop.withLoggedProducts().run("insert into product values (0)");
        Tail<Long> tail = shop.tail();
        shop.run(change);
        tail.assertGap("product");

        tail = shop.tail();
        shop.run("insert into product (id) values (8)");
        assertThat(tail.catchUp()).containsExactly(8L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "alter table product disable trigger all",
                "alter table product disable trigger all; alter table product enable trigger all",
                "drop trigger product_id_keylog on product",
                "drop function product_id_keylog_write cascade",
                "drop table product_id_keylog",
                "drop table product_id_keylog_state",
                "drop function product_id_keylog_read",
                "create table book () inherits (product)",
                "create table fresh (like product); alter table product rename to old; alter table fresh rename to product",
                "drop table product; create table product (id bigint)"
            })
    void aLastingChangeSaysWhatToRepair(String change) throws Exception {
        Tail<Long> tail = shop.withLoggedProducts().tail();
        shop.run(change, "insert into product values (7)");
        tail.assertGap("product");
        assertThatThrownBy(shop::tail).hasMessageContaining("PostgresKeyLog.installSql");

        shop.run(PostgresKeyLog.installSql("product", "id"));
        tail = shop.tail();
        shop.run("insert into product values (8)");
        assertThat(tail.catchUp()).containsExactly(8L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "create table high (id bigint); insert into high values (7);"
                        + " alter table product attach partition high default",
                "alter table product detach partition low; insert into low values (1);"
                        + " alter table product attach partition low for values from (0) to (5)",
                "alter table low disable trigger all; insert into product values (1);"
                        + " alter table low enable always trigger product_id_keylog"
            })
    void aChangeOfAPartitionIsAGap(String change) throws Exception {
        shop.run(PARTITIONED, PostgresKeyLog.installSql("product", "id"));
        Tail<Long> tail = shop.tail();
        shop.run(change);
        tail.assertGap("was altered");
        assertThat(shop.tail().catchUp()).isEmpty();
    }

    @Test
    void aForeignPartitionIsRefused() throws Exception {
        shop.run(PARTITIONED, PostgresKeyLog.installSql("product", "id"));
        Tail<Long> tail = shop.tail();
        shop.run(
                "create foreign data wrapper nowhere",
                "create server nowhere foreign data wrapper nowhere",
                "create foreign table far partition of product default server nowhere");
        tail.assertGap("foreign table");
        assertThatThrownBy(() -> shop.run(PostgresKeyLog.installSql("product", "id")))
                .hasMessageContaining("far is not an ordinary table");
    }

    @Test
    void aReplacedTriggerFunctionIsAGap() throws Exception {
        Tail<Long> tail = shop.withLoggedProducts().tail();
        shop.run("create or replace function product_id_keylog_write() returns trigger language plpgsql"
                + " as 'begin return null; end'");
        tail.assertGap("was altered");
    }

    @Test
    void aTableThatShadowsTheLoggedOneIsAGap() throws Exception {
        var dataSource = shop.withLoggedProducts().dataSource();
        dataSource.setCurrentSchema(shop.schema + "_first," + shop.schema);
        Tail<Long> tail = shop.tail(dataSource);
        shop.run("create schema " + shop.schema + "_first create table product (id bigint)");
        tail.assertGap("does not see every write");
    }

    @Test
    void writesGoOnWhenTheKeyColumnIsRenamed() throws Exception {
        Tail<Long> tail = shop.withLoggedProducts().tail();
        shop.run(
                "alter table product rename id to code",
                "insert into product values (1)",
                "update product set code = 2");
        tail.assertGap("was altered");
        assertThatThrownBy(shop::tail).hasMessageContaining("There is no column id");
        assertThat(shop.list("select code from product")).containsExactly("2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"alter schema OLD rename to NEW", "create schema NEW; alter table product set schema NEW"})
    void aTableInAnotherSchemaIsRepairedByTheScript(String move) throws Exception {
        String schema = shop.schema + "_new";
        Tail<Long> tail = shop.withLoggedProducts().tail();
        shop.run(move.replace("OLD", shop.schema).replace("NEW", schema), "set search_path = " + schema);
        shop.run("insert into product values (1)");
        assertThatThrownBy(tail::catchUp).isInstanceOf(SQLException.class);
        var feed = PostgresKeyLog.feed(shop.dataSource(), schema + ".product", "id", Long.class);
        assertThatThrownBy(feed::subscribe).hasMessageContaining("PostgresKeyLog.installSql");

        shop.run(PostgresKeyLog.installSql("product", "id"));
        Tail<Long> repaired = shop.tail(feed);
        shop.run("insert into product values (2)");
        assertThat(repaired.catchUp()).containsExactly(2L);
    }

    @Test
    void routineMaintenanceIsNoGap() throws Exception {
        Tail<Long> tail = shop.withLoggedProducts().tail();
        shop.run(
                "insert into product values (1)",
                "vacuum (freeze, analyze) product, product_id_keylog, pg_class, pg_trigger, pg_attribute",
                "create index on product (name)",
                "create table other (id int)");
        assertThat(tail.catchUp()).containsExactly(1L);
    }
}
