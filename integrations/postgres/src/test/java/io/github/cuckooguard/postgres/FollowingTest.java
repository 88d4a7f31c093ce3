package io.github.cuckooguard.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.GuardState;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.KeyType;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

/** Whole guards on the log. */
class FollowingTest extends OnShop {
    private KeyGuard<Long> denyingGuard() throws Exception {
        KeyGuard<Long> guard = shop.closing(Shop.guard(shop.dataSource()).build());
        Shop.await("it denies", () -> !guard.mightExist(-1L));
        return guard;
    }

    @Test
    void aReadStraightAfterSomeoneElsesCommitIsRight() throws Exception {
        shop.withLoggedProducts();
        KeyGuard<Long> guard = denyingGuard();
        for (long id = 0; id < 200; id += 2) {
            assertThat(guard.mightExist(id)).isFalse();
            shop.run("insert into product values (" + id + ")");
            assertThat(guard.mightExist(id)).isTrue();
            shop.run("update product set id = id + 1 where id = " + id);
            assertThat(guard.candidates(List.of(id + 1, -1L))).containsExactly(id + 1);
        }
        assertThat(guard.stats().generation()).isOne();
    }

    @Test
    void aDeletedKeyIsDeniedAndAnUndeletedOneAdmitted() throws Exception {
        shop.withLoggedProducts().run("insert into product values (1, 'a', null), (2, 'b', now())");
        KeyGuard<Long> guard = denyingGuard();
        shop.run("delete from product where id = 1");
        Shop.await("the deleted key is denied", () -> !guard.mightExist(1L));
        assertThat(guard.mightExist(2L)).isFalse();
        shop.run("insert into product values (1)", "update product set deleted_at = null where id = 2");
        assertThat(guard.candidates(List.of(1L, 2L, 3L))).containsExactly(1L, 2L);
    }

    @Test
    void aCommitAfterTheScansSnapshotIsInTheNewTable() throws Exception {
        shop.withLoggedProducts();
        var scanned = new Semaphore(0);
        var finish = new Semaphore(1);
        KeySource<Long> paused = KeySource.of(
                KeyType.longs(),
                sink -> {
                    scanned.release();
                    finish.acquire();
                },
                key -> true);
        KeyGuard<Long> guard = shop.closing(KeyGuard.builder(paused)
                .following(PostgresKeyLog.feed(shop.dataSource(), "product", "id", Long.class))
                .settlingTime(Duration.ZERO)
                .feedTimeout(Shop.PATIENCE)
                .audit(false)
                .build());
        Shop.await("it denies", () -> !guard.mightExist(-1L));
        Connection slow = shop.connect();
        Shop.run(slow, "begin", "insert into product values (1)");
        var rebuilt = guard.rebuild();
        scanned.acquire(2);
        shop.run("insert into product values (2)");
        assertThat(guard.mightExist(2L)).isTrue();
        finish.release();
        rebuilt.get();
        Shop.run(slow, "commit");
        assertThat(guard.candidates(List.of(1L, 2L, 3L))).containsExactly(1L, 2L);
    }

    @Test
    void standsAsideAndSaysWhatToRepairUntilItIsRepaired() throws Exception {
        shop.withLoggedProducts();
        KeyGuard<Long> guard = denyingGuard();
        shop.run("alter table product disable trigger all", "insert into product values (1)");
        assertThat(guard.mightExist(1L)).isTrue();
        assertThat(guard.status().state()).isEqualTo(GuardState.FEED_GAP);
        assertThat(guard.status().reason()).contains("PostgresKeyLog.installSql");
        shop.run(PostgresKeyLog.installSql("product", "id"));
        Shop.await("it denies again", () -> !guard.mightExist(-1L));
        assertThat(guard.mightExist(1L)).isTrue();
    }

    @Test
    void mayStartBeforeTheMigration() throws Exception {
        KeyGuard<Long> guard = shop.closing(Shop.guard(shop.dataSource()).build());
        Shop.await("it says why", () -> guard.status().reason().contains("There is no table product"));
        assertThat(guard.mightExist(1L)).isTrue();
        shop.withLoggedProducts();
        Shop.await("it denies", () -> !guard.mightExist(1L));
    }
}
