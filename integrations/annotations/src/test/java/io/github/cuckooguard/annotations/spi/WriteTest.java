package io.github.cuckooguard.annotations.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.annotations.GuardedDelete;
import io.github.cuckooguard.annotations.GuardedWrite;
import io.github.cuckooguard.annotations.spi.Transactions.Outcome;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class WriteTest {
    static final class Row {
        private Long id;

        Row(Long id) {
            this.id = id;
        }
    }

    static final class Counter {
        long id;
    }

    interface Rows {
        @GuardedWrite("rows")
        void insert(long id);

        @GuardedWrite("rows")
        void putAll(Map<Long, String> names);

        @GuardedWrite("rows")
        CompletableFuture<Void> insertLater(long id);

        @GuardedWrite(value = "rows", property = "id")
        void persist(Row row);

        @GuardedWrite(value = "rows", property = "id")
        void persistCounter(Counter counter);

        @GuardedWrite(value = "rows", property = "id")
        <S extends Row> List<S> mergeAll(Iterable<S> rows);

        @GuardedWrite(value = "rows", fromResult = true)
        long create();

        @GuardedWrite(value = "rows", fromResult = true)
        Optional<Long> createIfNew();

        @GuardedWrite(value = "rows", fromResult = true, property = "id")
        CompletableFuture<Row> createLater();

        @GuardedWrite(value = "rows", fromResult = true)
        Iterable<Long> createMany();

        @GuardedWrite("rows")
        void insertOrGenerate(Long id);

        @GuardedDelete("rows")
        void delete(long... ids);

        @GuardedWrite(value = "rows", property = "to")
        @GuardedDelete(value = "rows", property = "from")
        void move(Move move);
    }

    record Move(long from, long to) {}

    @AutoClose
    private final Container container = new Container();

    private final KeyGuard<Long> guard = container.guard;

    private Rows rows(Container.Body body) {
        return container.bean(Rows.class, body);
    }

    /** An insert that commits by itself, and checks that its row is admitted from that moment. */
    private long autoCommit(long id) {
        container.rows.add(id);
        assertThat(guard.mightExist(id)).isTrue();
        return id;
    }

    private void assertDeniesAgainAndAdmits(long id) {
        assertThat(guard.mightExist(id)).isTrue();
        assertThat(guard.mightExist(99)).isFalse();
    }

    @Test
    void keysAreAdmittedBeforeTheMethodRuns() {
        rows(arguments -> autoCommit(7)).insert(7);
        rows(arguments -> autoCommit(8)).putAll(Map.of(8L, "eight"));
        rows(arguments -> {
                    assertDeniesAgainAndAdmits(9);
                    return null;
                })
                .persist(new Row(9L));
        assertThat(container.calls).hasSize(3);
    }

    @Test
    void aWriteIsHeldUntilItsTransactionEnds() {
        container.begin();
        rows(arguments -> null).insert(7);
        assertThat(container.survivesRebuild(7)).isTrue();
        container.end(Outcome.ROLLED_BACK);
        assertThat(container.survivesRebuild(7)).isFalse();
    }

    @Test
    void aWriteThatThrowsIsStillHeld() {
        container.begin();
        Rows rows = rows(arguments -> {
            throw new IllegalStateException("after the insert");
        });
        assertThatThrownBy(() -> rows.insert(7)).hasMessage("after the insert");
        assertThat(container.survivesRebuild(7)).isTrue();
    }

    @Test
    void aWriteOutlivesATransactionThatTimesOutUnderIt() {
        container.begin();
        rows(arguments -> {
                    container.end(Outcome.ROLLED_BACK);
                    assertThat(container.survivesRebuild(7)).isTrue();
                    return autoCommit(7);
                })
                .insert(7);
        assertThat(guard.stats().openWrites()).isZero();
    }

    @Test
    void aWriteIsHeldUntilItsStageCompletesEvenIfTheCallerCancels() {
        CompletableFuture<Void> work = new CompletableFuture<>();
        container.begin();
        rows(arguments -> work).insertLater(7).cancel(true);
        container.end(Outcome.COMMITTED);
        assertThat(container.survivesRebuild(7)).isTrue();
        work.complete(null);
        assertThat(guard.stats().openWrites()).isZero();
    }

    @Test
    void aGeneratedIdIsAdmittedFromItsAutoCommit() {
        assertThat(rows(arguments -> autoCommit(7)).create()).isEqualTo(7);
        assertDeniesAgainAndAdmits(7);
        Row row = new Row(null);
        rows(arguments -> row.id = autoCommit(8)).persist(row);
        assertDeniesAgainAndAdmits(8);
        Counter counter = new Counter();
        rows(arguments -> counter.id = autoCommit(9)).persistCounter(counter);
        assertDeniesAgainAndAdmits(9);
        rows(arguments -> List.of(new Row(autoCommit(10)))).mergeAll(List.of(new Row(null)));
        assertDeniesAgainAndAdmits(10);
    }

    @Test
    void aGeneratedIdInATransactionIsDeclaredWithoutStandingAside() {
        container.begin();
        rows(arguments -> {
                    assertThat(guard.mightExist(99)).isFalse();
                    return 7L;
                })
                .create();
        assertThat(container.survivesRebuild(7)).isTrue();
    }

    @Test
    void aGeneratedIdIsDeclaredBeforeTheStageShowsIt() {
        CompletableFuture<Row> work = new CompletableFuture<>();
        container.begin();
        var checked = rows(arguments -> work).createLater().thenAccept(row -> assertDeniesAgainAndAdmits(row.id));
        work.complete(new Row(autoCommit(7)));
        assertThat(checked).isCompleted();
    }

    @Test
    void anInsertThatMadeNoRowCostsNoScan() {
        assertThat(rows(arguments -> Optional.empty()).createIfNew()).isEmpty();
        assertThat(guard.mightExist(99)).isFalse();
    }

    @Test
    void aRowWhoseIdWasNeverToldIsFoundByAScan() {
        Rows failing = rows(arguments -> {
            autoCommit(7);
            throw new IllegalStateException("connection lost");
        });
        assertThatThrownBy(failing::create).hasMessage("connection lost");
        assertThat(guard.mightExist(7)).isTrue();
        await().until(() -> !guard.mightExist(99));
        assertThat(guard.mightExist(7)).isTrue();
    }

    @Test
    void aRowThatAMergeLeftOutOfItsResultIsFoundByAScan() {
        rows(arguments ->
                        List.of(new Row(autoCommit(7)), new Row(autoCommit(8))).subList(0, 1))
                .mergeAll(List.of(new Row(null), new Row(null)));
        assertThat(guard.mightExist(8)).isTrue();
        await().until(() -> !guard.mightExist(99));
        assertThat(guard.mightExist(8)).isTrue();
    }

    @Test
    void anIdStillUnknownAtTheCommitIsFoundByAScan() {
        container.begin();
        rows(arguments -> null).persist(new Row(null));
        autoCommit(7);
        container.end(Outcome.COMMITTED);
        assertThat(guard.mightExist(7)).isTrue();
        await().until(() -> !guard.mightExist(99));
        assertThat(guard.mightExist(7)).isTrue();
    }

    @Test
    void aFailedInsertThatRollsBackCostsNoScan() {
        container.begin();
        Rows failing = rows(arguments -> {
            throw new IllegalStateException("duplicate");
        });
        assertThatThrownBy(failing::create).hasMessage("duplicate");
        container.end(Outcome.ROLLED_BACK);
        assertThat(guard.mightExist(99)).isFalse();
        assertThat(guard.stats().generation()).isEqualTo(1);
    }

    @Test
    void aDeletedKeyIsDeniedAfterTheCommitAndAKeptOneIsNot() {
        container.begin();
        rows(arguments -> null).delete(2, 1);
        container.rows.remove(1L);
        container.end(Outcome.COMMITTED);
        await().until(() -> !guard.mightExist(1));
        assertThat(guard.mightExist(2)).isTrue();
    }

    @Test
    void oneMethodMayWriteAndDelete() {
        rows(arguments -> container.rows.remove(1L) && autoCommit(7) > 0).move(new Move(1, 7));
        await().until(() -> !guard.mightExist(1));
        assertThat(container.calls).hasSize(1);
    }

    private void assertFoundByAScan(long id) {
        assertThat(guard.mightExist(id)).isTrue();
        assertThat(guard.stats().openWrites()).isZero();
        await().until(() -> !guard.mightExist(99));
        assertThat(guard.mightExist(id)).isTrue();
    }

    @Test
    void aRowWrittenForANullKeyIsFoundByAScan() {
        rows(arguments -> autoCommit(7)).insertOrGenerate(null);
        assertFoundByAScan(7);
    }

    @Test
    void aResultThatCanBeReadOnceIsLeftToTheCaller() {
        Iterable<Long> created = rows(arguments -> {
                    var cursor = List.of(autoCommit(7)).iterator();
                    return (Iterable<Long>) () -> cursor;
                })
                .createMany();
        assertThat(created.iterator().next()).isEqualTo(7);
        assertFoundByAScan(7);
    }

    @Test
    void aResultThatCannotBeReadFailsNoCallAndLeavesNoWriteOpen() {
        List<Long> lazy = new AbstractList<>() {
            @Override
            public Long get(int index) {
                throw new IllegalStateException("no session");
            }

            @Override
            public int size() {
                return 1;
            }
        };
        rows(arguments -> {
                    autoCommit(7);
                    return lazy;
                })
                .createMany();
        assertFoundByAScan(7);
    }
}
