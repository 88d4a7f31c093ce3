package io.github.cuckooguard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Writes against rebuilds and the start of the process. */
class WriteRacesTest {
    private static final long A = 1;

    private final Rig<Long> rig = Rig.longs();

    @Test
    void aKeyIsAdmittedBeforeItIsVisible() {
        rig.start().assertDenies(A);
        rig.guard.beginWrite(A);
        rig.assertAdmits(A);
    }

    @Test
    void everyKeyIsAdmittedBeforeTheFirstScanAndAfterClose() {
        rig.build(settings -> {});
        assertThat(rig.guard.mightExist(A)).isTrue();
        assertThat(rig.state()).isEqualTo(GuardState.STARTING);
        rig.runSeconds(2);
        rig.assertDenies(A);
        rig.guard.close();
        rig.insert(2L);
        assertThat(rig.guard.candidates(List.of(A, 3L))).containsExactly(A, 3L);
        assertThat(rig.guard.rebuild()).isCompletedExceptionally();
    }

    @Test
    void aKeyWrittenAfterTheScansSnapshotIsAdmittedThroughout() {
        rig.start();
        rig.source.afterSnapshot = () -> {
            rig.insert(A);
            rig.assertAdmits(A);
            rig.assertDenies(2L);
        };
        rig.rebuild();
        rig.assertAdmits(A);
    }

    @Test
    void aKeyWrittenAtTheLastMomentBeforeTheSwapIsAdmitted() {
        Ledger ledger = new Ledger(
                KeyGuard.builder(rig.source)
                        .soleWriter()
                        .settlingTime(Duration.ZERO)
                        .settings(rig.limits),
                rig.background);
        Ledger.Building build = ledger.beginBuild();
        ledger.drain(build);
        ledger.addFromFeed(A, null, false);
        assertThat(ledger.swap(build, rig.limits.generations().create(8, 16, 1)))
                .isTrue();
        assertThat(ledger.gate().generation.admits(A, null)).isTrue();
    }

    @Test
    void anOpenWriteOutlivesAnyNumberOfRebuilds() {
        rig.start().guard.beginWrite(A);
        for (int i = 0; i < 3; i++) {
            rig.runSeconds(70);
            rig.rebuild();
        }
        rig.assertAdmits(A);
    }

    @Test
    void anOpenWriteThatEndsDuringTheScanIsCarried() {
        KeyWrite<Long> write = rig.start().guard.beginWrite(A);
        rig.source.afterSnapshot = () -> {
            rig.source.rows.add(A);
            write.committed();
        };
        rig.rebuild();
        rig.assertAdmits(A);
    }

    @Test
    void aClosedWriteIsCarriedForTheGraceAndNoLonger() {
        rig.start().guard.beginWrite(A).close();
        rig.run(Rig.GRACE.minus(Rig.TICK));
        rig.rebuild();
        rig.assertAdmits(A);
        rig.run(Rig.TICK);
        rig.rebuild();
        rig.assertDenies(A);
    }

    @Test
    void theGraceStartsAtCloseHoweverLongUpkeepWasPaused() {
        KeyWrite<Long> write = rig.start().guard.beginWrite(A);
        rig.background.jump(Duration.ofMinutes(10));
        write.close();
        rig.rebuild();
        rig.assertAdmits(A);
    }

    @Test
    void oneOfTwoWritesOfAKeyEndingLeavesTheOther() {
        KeyWrite<Long> first = rig.start().guard.beginWrite(A);
        rig.guard.beginWrite(A);
        first.rolledBack();
        first.close();
        first.committed();
        rig.runSeconds(70);
        rig.rebuild();
        rig.assertAdmits(A);
        assertThat(rig.guard.stats().openWrites()).isEqualTo(1);
    }

    @Test
    void everyKeyOfAWriteIsCarried() {
        KeyWrite<Long> write = rig.start().guard.beginWriteAll(List.of(1L, 2L, 3L));
        write.declare(4L);
        rig.rebuild();
        write.close();
        write.declare(5L);
        rig.rebuild();
        assertThat(rig.guard.candidates(new long[] {1, 2, 3, 4, 5, 6})).containsExactly(1, 2, 3, 4, 5);
    }

    @Test
    void aGeneratedIdIsAdmittedBeforeItIsKnown() {
        KeyWrite<Long> write = rig.start().guard.beginGeneratedWrite();
        assertThat(rig.guard.mightExist(A)).isTrue();
        rig.source.afterSnapshot = () -> rig.source.rows.add(A);
        rig.rebuild();
        assertThat(rig.guard.mightExist(A)).isTrue();
        assertThat(rig.state()).isEqualTo(GuardState.GENERATING_KEY);
        write.declare(A);
        write.close();
        rig.assertAdmits(A);
        rig.assertDenies(2L);
    }

    @Test
    void aGeneratedWriteThatIsClosedWithNoKeyMayHaveStoredARow() {
        rig.start().guard.beginGeneratedWrite().close();
        assertThat(rig.guard.status().toString()).contains("UNKNOWN_KEY", "rolledBack()");
        rig.runSeconds(59);
        rig.source.rows.add(A);
        assertThat(rig.guard.mightExist(A)).isTrue();
        rig.runSeconds(2);
        rig.assertAdmits(A);
    }

    @Test
    void aGeneratedWriteWhoseOutcomeIsKnownNeedsNoKey() {
        rig.start().guard.beginGeneratedWrite().rolledBack();
        rig.guard.beginGeneratedWrite().committed();
        rig.guard.beginWriteAll(List.of()).close();
        rig.assertDenies(A);
    }

    @Test
    void keysThatCannotBeListedLeaveNoWriteOpen() {
        Iterable<Long> broken = () -> {
            throw new NoClassDefFoundError();
        };
        assertThatThrownBy(() -> rig.start().guard.beginWriteAll(broken)).isInstanceOf(NoClassDefFoundError.class);
        assertThat(rig.guard.stats().openWrites()).isZero();
    }

    @Test
    void aRebuildWaitsForWritesThatWereTooManyToRemember() {
        rig.limits = new Settings.Limits(256, 10, 1000, rig.limits.generations());
        rig.start();
        LongStream.range(0, 20).forEach(key -> rig.guard.beginWrite(key).close());
        CompletableFuture<Void> rebuild = rig.tryRebuild();
        rig.report(19L);
        rig.runSeconds(59);
        assertThat(rebuild).isNotDone();
        rig.assertAdmits(19L);
        rig.source.rows.add(19L);
        rig.runSeconds(2);
        assertThat(rebuild).isCompleted();
        rig.assertAdmits(19L);
    }

    @Test
    void aScanThatMissedMoreWritesThanTheJournalHoldsIsRunAgain() {
        rig.limits = new Settings.Limits(256, 10, 1000, rig.limits.generations());
        rig.start().source.afterSnapshot = () -> LongStream.range(0, 20).forEach(rig::insert);
        CompletableFuture<Void> rebuild = rig.tryRebuild();
        rig.assertAdmits(19L);
        rig.tick();
        assertThat(rebuild).isCompleted();
        rig.assertAdmits(19L);
    }

    @Test
    void aFailedScanChangesNothing() {
        rig.source.rows.add(A);
        rig.start().source.afterSnapshot = () -> {
            throw new IOException("gone");
        };
        assertThat(rig.tryRebuild()).isCompletedExceptionally();
        rig.assertAdmits(A);
        assertThat(rig.guard.stats().generation()).isEqualTo(1);
    }

    @Test
    void theFirstScanWaitsForACommitOfThePreviousProcess() {
        CompletableFuture<Void> rebuild = rig.build(settings -> {}).tryRebuild();
        rig.run(Duration.ofMillis(900));
        rig.source.rows.add(A);
        rig.run(Rig.TICK);
        assertThat(rebuild).isCompleted();
        rig.assertAdmits(A);
    }

    @Test
    void theScanAfterAResumeWaitsForACommitInFlight() {
        rig.start().guard.suspend();
        rig.guard.resume();
        CompletableFuture<Void> rebuild = rig.tryRebuild();
        rig.run(Duration.ofMillis(900));
        rig.source.rows.add(A);
        rig.run(Rig.TICK);
        assertThat(rebuild).isCompleted();
        rig.assertAdmits(A);
    }

    @Test
    void aTableThatCannotHoldTheScanIsNeverUsed() {
        Rig<Long> cramped = Rig.withRows(100).tiny(1, 2, 8).build(settings -> {});
        CompletableFuture<Void> rebuild = cramped.guard.rebuild();
        cramped.runSeconds(1);
        assertThat(rebuild).isCompletedExceptionally();
        assertThat(cramped.guard.status().reason()).contains("outgrew 3 tables");
        assertThat(cramped.guard.candidates(cramped.source.rows)).hasSize(100);
    }

    @Test
    void aRequestDuringAScanGetsAScanOfItsOwn() {
        rig.start();
        var later = new CompletableFuture<CompletableFuture<Void>>();
        rig.source.afterSnapshot = () -> {
            rig.source.rows.add(A);
            later.complete(rig.tryRebuild());
        };
        rig.rebuild();
        assertThat(later.join()).isNotDone();
        rig.tick();
        assertThat(later.join()).isCompleted();
        rig.assertAdmits(A);
    }

    @Test
    void noKeyIsDeniedWhileWritesFillTheTableAndThenTheOverflow() {
        rig.tiny(16, 32, 64).start();
        boolean overflowed = false;
        for (long key = 0; key < 1000; key++) {
            rig.insert(key);
            overflowed |= rig.guard.stats().overflowKeys() > 0;
            assertThat(LongStream.rangeClosed(0, key).allMatch(rig.guard::mightExist))
                    .isTrue();
        }
        assertThat(overflowed).isTrue();
        assertThat(rig.state()).isEqualTo(GuardState.FULL);
    }

    @Test
    @SuppressWarnings({"unchecked", "rawtypes"})
    void aWriteOfAKeyThatCannotBeDescribedStandsAsideUntilItHasSettled() {
        KeyWrite<?> write = ((KeyGuard) rig.start().guard).beginWrite("1");
        rig.runSeconds(70);
        assertThat(rig.state()).isEqualTo(GuardState.UNKNOWN_KEY);
        write.close();
        rig.runSeconds(59);
        assertThat(rig.guard.mightExist(A)).isTrue();
        rig.source.rows.add(A);
        rig.runSeconds(2);
        rig.assertAdmits(A);
    }
}
