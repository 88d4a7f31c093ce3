package io.github.cuckooguard.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.Connection;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every way for a row to arrive is delivered, once it has committed. */
class WritesTest extends OnShop {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "insert into product values (7)",
                "insert into product values (7) on conflict (id) do update set name = 'x'",
                "insert into product values (1) on conflict (id) do update set id = 7",
                "update product set id = 7",
                "with gone as (delete from product returning id) insert into product select id + 6 from gone",
                "set session_replication_role = replica; insert into product values (7)",
                "begin; insert into product values (7); delete from product where id = 7; insert into product values (7); commit",
                "begin; savepoint s; insert into product values (8); rollback to s; savepoint t; insert into product values (7); commit",
                "begin isolation level serializable; insert into product values (7); commit",
                "set synchronous_commit = off; insert into product values (7)"
            })
    void deliversTheNewKey(String write) throws Exception {
        shop.withLoggedProducts().run("insert into product values (1)");
        Tail<Long> tail = shop.tail();
        shop.run(write);
        assertThat(tail.catchUp()).containsOnly(7L);
        assertThat(tail.catchUp()).isEmpty();
    }

    @Test
    void deliversCopy() throws Exception {
        Tail<Long> tail = shop.withLoggedProducts().tail();
        shop.copy("product (id)", "1\n2\n3\n");
        assertThat(tail.catchUp()).containsExactlyInAnyOrder(1L, 2L, 3L);
    }

    @Test
    void deliversMerge() throws Exception {
        assumeTrue(shop.number("show server_version_num") >= 150_000);
        shop.withLoggedProducts().run("insert into product values (1)");
        Tail<Long> tail = shop.tail();
        shop.run("merge into product p using (values (1), (2)) v (id) on p.id = v.id"
                + " when matched then update set id = 3 when not matched then insert values (v.id)");
        assertThat(tail.catchUp()).containsExactlyInAnyOrder(2L, 3L);
        assertThat(tail.deleted).containsExactly(1L);
    }

    @Test
    void deliversAnUndeleteAndHintsAtADelete() throws Exception {
        shop.withLoggedProducts().run("insert into product values (1, 'a', now()), (2, 'b', null)");
        Tail<Long> tail = shop.tail();
        shop.run("update product set deleted_at = null where id = 1", "delete from product where id = 2");
        assertThat(tail.catchUp()).containsExactly(1L);
        assertThat(tail.deleted).containsExactly(2L);
    }

    @Test
    void withFilterColumnsLogsOnlyUpdatesThatMatter() throws Exception {
        shop.run(Shop.PRODUCT, PostgresKeyLog.installSql("product", List.of("id"), List.of("deleted_at")));
        shop.run("insert into product values (1)");
        Tail<Long> tail = shop.tail();
        shop.run("update product set name = 'new'");
        assertThat(tail.catchUp()).isEmpty();
        shop.run("update product set deleted_at = now()");
        tail.catchUp();
        assertThat(tail.deleted).containsExactly(1L);
        shop.run("update product set deleted_at = null", "update product set id = 2");
        assertThat(tail.catchUp()).containsExactly(1L, 2L);
    }

    @Test
    void deliversTheKeyThatABeforeTriggerChose() throws Exception {
        shop.run(
                Shop.PRODUCT,
                "create function shift() returns trigger language plpgsql as 'begin new.id := new.id + 100; return new; end'",
                "create trigger zzz before insert or update on product for each row execute function shift()",
                PostgresKeyLog.installSql("product", List.of("id"), List.of()));
        Tail<Long> tail = shop.tail();
        shop.run("insert into product values (1)", "update product set name = 'x'");
        assertThat(tail.catchUp()).containsExactly(101L, 201L);
    }

    @Test
    void deliversCommitsInAnyOrderAndNothingBefore() throws Exception {
        Tail<Long> tail = shop.withLoggedProducts().tail();
        Connection slow = shop.connect();
        Connection undone = shop.connect();
        Shop.run(slow, "begin", "insert into product values (1)");
        Shop.run(undone, "begin", "insert into product values (2)");
        shop.run("insert into product values (3)");
        Tail<Long> late = shop.tail();
        assertThat(tail.catchUp()).containsExactly(3L);
        shop.run("insert into product values (4)");
        assertThat(tail.catchUp()).containsExactly(4L);
        Shop.run(undone, "rollback");
        Shop.run(slow, "commit");
        assertThat(tail.catchUp()).containsExactly(1L);
        assertThat(late.catchUp()).containsExactlyInAnyOrder(1L, 4L);
    }

    @Test
    void deliversATwoPhaseCommitWhenItCommits() throws Exception {
        Tail<Long> tail = shop.withLoggedProducts().tail();
        shop.run("begin", "insert into product values (1)", "prepare transaction 'kept'");
        shop.run("begin", "insert into product values (2)", "prepare transaction 'undone'");
        assertThat(tail.catchUp()).isEmpty();
        shop.run("rollback prepared 'undone'", "commit prepared 'kept'");
        assertThat(tail.catchUp()).containsExactly(1L);
    }

    @Test
    void deliversRowsOfEveryPartition() throws Exception {
        shop.run(
                "create table product (id bigint, region int) partition by list (region)",
                "create table north partition of product for values in (1)",
                "create table south partition of product for values in (2) partition by hash (id)",
                "create table south_all partition of south for values with (modulus 1, remainder 0)",
                PostgresKeyLog.installSql("product", "id"),
                "create table later partition of product default");
        Tail<Long> tail = shop.tail();
        shop.run(
                "set session_replication_role = replica",
                "insert into product values (1, 1)",
                "insert into south_all values (2, 2)",
                "insert into later values (3, 3)",
                "update product set id = 4, region = 2 where id = 1");
        assertThat(tail.catchUp()).containsExactlyInAnyOrder(1L, 2L, 3L, 4L);
    }

    @Test
    void deliversRowsOfAnInheritingTable() throws Exception {
        shop.run(Shop.PRODUCT, "create table book () inherits (product)", PostgresKeyLog.installSql("product", "id"));
        Tail<Long> tail = shop.tail();
        shop.run("insert into book values (1)");
        assertThat(tail.catchUp()).containsExactly(1L);
    }

    @Test
    void aHugeTransactionLogsOneRequestToRebuild() throws Exception {
        Tail<Long> tail = shop.withLoggedProducts().tail();
        shop.run("begin", "insert into product select generate_series(1, 100000)");
        // The request that is rolled back must be made again.
        shop.run("savepoint s", "insert into product values (-1)", "rollback to s");
        shop.run("insert into product select generate_series(100001, 100500)", "commit");
        assertThat(shop.number("select count(*) from product_id_keylog where x <> '0'"))
                .isEqualTo(100_001);
        tail.assertGap("too large to log");

        tail = shop.tail();
        shop.run("delete from product", "insert into product values (7)");
        assertThat(tail.catchUp()).containsExactly(7L);
        assertThat(tail.deleted).hasSize(100_000);
    }

    @Test
    void aHugeBacklogIsAGap() throws Exception {
        Tail<Long> tail = shop.withLoggedProducts().tail();
        shop.run("insert into product_id_keylog"
                + " select pg_current_xact_id(), n, false, array[n::text] from generate_series(1, 200001) n");
        tail.assertGap("a rebuild is cheaper");
    }
}
