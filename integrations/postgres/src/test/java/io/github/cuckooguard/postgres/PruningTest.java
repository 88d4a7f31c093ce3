package io.github.cuckooguard.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class PruningTest extends OnShop {
    private long loggedRows() throws SQLException {
        return shop.number("select count(*) from product_id_keylog where x <> '0'");
    }

    private void insert(int from, int to) throws SQLException {
        shop.run("insert into product select generate_series(" + from + ", " + to + ")");
    }

    @Test
    void writersPruneWhenNoReaderRuns() throws Exception {
        shop.withLoggedProducts();
        for (int minute = 0; minute < 8; minute++) {
            insert(minute * 2500 + 1, (minute + 1) * 2500);
            shop.passMinute();
        }
        assertThat(loggedRows()).isBetween(2500L, 5000L);
    }

    @Test
    void aReaderPrunesWhenWritersHaveStopped() throws Exception {
        shop.withLoggedProducts();
        insert(1, 5000);
        shop.passMinute();
        shop.tail();
        assertThat(loggedRows()).isEqualTo(5000);
        shop.passMinute();
        Tail<Long> tail = shop.tail();
        for (int i = 0; i < 3; i++) {
            assertThat(tail.catchUp()).isEmpty();
        }
        assertThat(loggedRows()).isZero();
    }

    @Test
    void aReaderThatFellBehindNoticesAndOneThatKeptUpGoesOn() throws Exception {
        Tail<Long> behind = shop.withLoggedProducts().tail();
        Tail<Long> current = shop.tail();
        insert(1, 1);
        assertThat(current.catchUp()).containsExactly(1L);
        shop.pruneAll();
        insert(2, 2);
        behind.assertGap("fell behind the pruning");
        assertThat(current.catchUp()).containsExactly(2L);
    }

    @Test
    void rowsOfALongTransactionOutliveItsEndByAMinute() throws Exception {
        Tail<Long> tail = shop.withLoggedProducts().tail();
        Connection slow = shop.connect();
        Shop.run(slow, "begin", "insert into product values (1)");
        insert(2, 2);
        shop.pruneAll();
        assertThat(tail.catchUp()).containsExactly(2L);
        Shop.run(slow, "commit");
        shop.passMinute();
        shop.run("select product_id_keylog_prune()");
        assertThat(tail.catchUp()).containsExactly(1L);
    }

    @Test
    void aWriterNeitherWaitsForNorFailsOnAnotherOnesPruning() throws Exception {
        shop.withLoggedProducts();
        insert(1, 500);
        shop.passMinute();
        Connection oldSnapshot = shop.connect();
        Shop.run(oldSnapshot, "begin isolation level repeatable read", "select 1");
        Connection pruning = shop.connect();
        Shop.run(pruning, "begin", "select product_id_keylog_prune()");
        insert(501, 1000);
        Shop.run(pruning, "commit");
        Shop.run(oldSnapshot, "insert into product select generate_series(1001, 1500)", "commit");
        assertThat(shop.number("select count(*) from product")).isEqualTo(1500);
    }

    @Test
    void serializableWritersDoNotConflictThroughTheLog() throws Exception {
        shop.withLoggedProducts();
        insert(1, 500);
        shop.passMinute();
        Connection other = shop.connect();
        Shop.run(other, "begin isolation level serializable", "insert into product select generate_series(501, 1000)");
        shop.run("begin isolation level serializable");
        insert(1001, 1500);
        assertThat(shop.number("select count(*) from pg_locks where mode = 'SIReadLock'"))
                .isZero();
        shop.run("commit");
        Shop.run(other, "commit");
    }
}
