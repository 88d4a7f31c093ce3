package io.github.cuckooguard.cdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.annotations.GuardKey;
import io.github.cuckooguard.annotations.GuardedDelete;
import io.github.cuckooguard.annotations.GuardedWrite;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Status;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.Transactional;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TransactionTest {
    @ApplicationScoped
    static class Items {
        @Inject
        Database database;

        @Transactional
        @GuardedWrite("rows")
        public void insert(@GuardKey long id, Runnable then) throws SQLException {
            database.execute("insert into item (id) values (" + id + ")");
            then.run();
        }

        @Transactional(Transactional.TxType.REQUIRES_NEW)
        @GuardedWrite("rows")
        public void insertApart(long id) throws SQLException {
            insert(id, () -> {});
        }

        @Transactional
        @GuardedWrite(value = "rows", fromResult = true)
        public long create() throws SQLException {
            database.execute("insert into item (parent_id) values (1)");
            return 100;
        }

        @Transactional
        @GuardedDelete("rows")
        void delete(long id) throws SQLException {
            database.execute("delete from item where id = " + id);
        }
    }

    private static App app;
    private static Items items;
    private static KeyGuard<Long> guard;
    private static TransactionManager manager;

    @BeforeAll
    static void start(@TempDir Path directory) {
        app = new App(directory, Database.SETTINGS, Database.class, Items.class);
        items = app.get(Items.class);
        guard = app.guard();
        manager = app.get(TransactionManager.class);
    }

    @AfterAll
    static void stop() {
        app.close();
    }

    @AfterEach
    void noWriteIsLeftOpen() throws Exception {
        manager.setTransactionTimeout(0);
        if (manager.getStatus() != Status.STATUS_NO_TRANSACTION) {
            manager.rollback();
        }
        assertThat(guard.stats().openWrites()).isZero();
    }

    /** A scan drops whatever is neither committed nor held. */
    private static boolean survivesRebuild(long id) {
        guard.rebuild().join();
        return guard.mightExist(id);
    }

    @Test
    void aWriteIsHeldUntilTheCallersTransactionCommitsOnAnotherThread() throws Exception {
        manager.begin();
        items.insert(10, () -> {});
        Transaction transaction = manager.suspend();
        assertThat(guard.stats().openWrites()).isOne();
        assertThat(survivesRebuild(10)).isTrue();
        FutureTask<Boolean> commit = new FutureTask<>(() -> {
            manager.resume(transaction);
            manager.commit();
            return true;
        });
        new Thread(commit).start();
        commit.get();
        assertThat(guard.mightExist(10)).isTrue();
    }

    @Test
    void aWriteThatRollsBackIsForgotten() {
        assertThatThrownBy(() -> items.insert(11, () -> {
                    assertThat(survivesRebuild(11)).isTrue();
                    throw new IllegalStateException("out of stock");
                }))
                .hasMessage("out of stock");
        await().until(() -> !guard.mightExist(11));
    }

    @Test
    void aWriteInANewTransactionEndsWithThatOne() throws Exception {
        manager.begin();
        items.insertApart(12);
        assertThat(guard.stats().openWrites()).isZero();
        manager.rollback();
        assertThat(survivesRebuild(12)).isTrue();
    }

    @Test
    void aTimeoutEndsTheWriteFromTheReapersThread() throws Exception {
        manager.setTransactionTimeout(2);
        manager.begin();
        items.insert(13, () -> {});
        await().until(() -> guard.stats().openWrites() == 0 && !guard.mightExist(13));
    }

    @Test
    void aDoomedTransactionDoesNotFailTheWrite() throws Exception {
        manager.begin();
        items.insert(14, () -> {});
        manager.setRollbackOnly();
        items.insert(15, () -> {});
        assertThat(guard.mightExist(15)).isTrue();
    }

    @Test
    void aGeneratedIdIsHeldBeforeTheCommit() throws Exception {
        manager.begin();
        long id = items.create();
        assertThat(survivesRebuild(id)).isTrue();
        assertThat(guard.mightExist(99)).isFalse();
        manager.commit();
        assertThat(survivesRebuild(id)).isTrue();
    }

    @Test
    void onlyACommittedDeleteDeniesItsKey() throws Exception {
        manager.begin();
        items.delete(1);
        manager.rollback();
        items.delete(2);
        await().until(() -> !guard.mightExist(2));
        assertThat(guard.mightExist(1)).isTrue();
    }
}
