package io.github.cuckooguard;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Deletes against writes, rebuilds and colliding keys. Keys {@code a} and {@code b} share a class. */
class DeleteRacesTest {
    private final Rig<Long> rig = Rig.longs().tiny(1, 8, 8);
    private final long a = 1;
    private long b;

    @BeforeEach
    void findCollision() {
        b = Rig.collidingWith(rig.start().guard, a);
    }

    @Test
    void aDeletedOwnerGivesItsSlotBack() {
        rig.insert(a);
        rig.delete(a);
        rig.assertDenies(a);
        assertThat(rig.guard.stats().keys()).isZero();
    }

    @Test
    void aReportedKeyThatNeverExistedLeavesItsTwin() {
        rig.insert(a);
        rig.report(b);
        rig.assertAdmits(a);
        rig.assertDenies(b);
    }

    @Test
    void aFingerprintFromAScanIsNeverFreed() {
        rig.source.rows.add(a);
        rig.source.rows.add(b);
        rig.rebuild();
        rig.delete(a);
        rig.assertAdmits(b);
        rig.assertDenies(a);
    }

    @Test
    void aFingerprintWhoseOwnerWasEvictedIsNeverFreed() {
        Rig<Long> forgetful = Rig.longs().tiny(1, 8, 0).start();
        forgetful.insert(a);
        forgetful.report(b);
        forgetful.assertAdmits(a);
        assertThat(forgetful.source.asked).containsExactly(b);
    }

    @Test
    void aWriteTakesItsKeyOutOfTheConfirmedAbsent() {
        rig.insert(a);
        rig.report(b);
        rig.insert(b);
        rig.assertAdmits(b);
    }

    @Test
    void aSecondKeyEndsTheFirstOnesOwnership() {
        rig.insert(a);
        rig.insert(b);
        rig.delete(a);
        rig.assertAdmits(b);
        rig.assertDenies(a);
    }

    @Test
    void aSecondKeyDoesNotTakeOwnershipOver() {
        rig.insert(a);
        rig.guard.beginWrite(b).rolledBack();
        rig.tick();
        rig.assertAdmits(a);
        rig.assertDenies(b);
    }

    @Test
    void aDeleteReportedTwiceLeavesTheKeyAddedInBetween() {
        rig.insert(b);
        rig.delete(b);
        rig.insert(a);
        rig.report(b);
        rig.assertAdmits(a);
    }

    @Test
    void aDeleteReportedAfterTheSwapLeavesItsTwin() {
        rig.insert(b);
        rig.source.rows.remove(b);
        rig.source.rows.add(a);
        rig.rebuild();
        rig.report(b);
        rig.assertAdmits(a);
    }

    @Test
    void aKeyInsertedUndeclaredAndDeletedLeavesItsTwin() {
        rig.insert(a);
        rig.source.rows.add(b);
        rig.delete(b);
        rig.assertAdmits(a);
    }

    @Test
    void deletingTheKeyWithTheFingerprintLeavesItsTwinInOverflow() {
        putAInOverflowAndBInTheTable();
        rig.delete(b);
        rig.assertAdmits(a);
        rig.assertDenies(b);
    }

    @Test
    void deletingTheKeyInOverflowLeavesItsTwinWithTheFingerprint() {
        putAInOverflowAndBInTheTable();
        rig.delete(a);
        rig.assertAdmits(b);
        rig.assertDenies(a);
        assertThat(rig.guard.stats().overflowKeys()).isZero();
    }

    @Test
    void aKeyInOverflowStaysThereWhenRoomAppears() {
        rig.delete(fillTableAndOverflowA());
        rig.insert(a);
        assertThat(rig.guard.explain(a).finding()).isEqualTo(Explanation.Finding.IN_OVERFLOW);
    }

    private void putAInOverflowAndBInTheTable() {
        rig.delete(fillTableAndOverflowA());
        rig.insert(b);
        assertThat(rig.guard.stats().overflowKeys()).isEqualTo(1);
        assertThat(rig.guard.stats().load()).isEqualTo(1.0);
    }

    /** Returns a key that owns a slot. */
    private long fillTableAndOverflowA() {
        LongStream.range(-4, 0).forEach(rig::insert);
        rig.insert(a);
        assertThat(rig.guard.explain(a).finding()).isEqualTo(Explanation.Finding.IN_OVERFLOW);
        return -1;
    }

    @Test
    void aDeleteThatRollsBackLeavesTheKey() {
        rig.insert(a);
        rig.report(a);
        rig.runSeconds(10);
        rig.assertAdmits(a);
        assertThat(rig.source.asked).containsExactly(a, a, a);
    }

    @Test
    void aDeleteReportedJustBeforeItsCommitStillCounts() {
        rig.insert(a);
        rig.report(a);
        rig.source.rows.remove(a);
        rig.runSeconds(2);
        rig.assertDenies(a);
    }

    @Test
    void aWriteThatIsSaidToHaveRolledBackIsCheckedFirst() {
        KeyWrite<Long> write = rig.guard.beginWrite(a);
        rig.source.rows.add(a);
        write.rolledBack();
        rig.runSeconds(10);
        rig.assertAdmits(a);
    }

    @Test
    void anErrorFromTheSourceIsNotNo() {
        rig.insert(a);
        rig.source.afterAnswer = () -> {
            throw new IOException();
        };
        rig.report(a);
        rig.assertAdmits(a);
    }

    @Test
    void anOpenWriteBlocksAConfirm() {
        KeyWrite<Long> write = rig.guard.beginWrite(a);
        rig.report(a);
        rig.runSeconds(70);
        rig.assertAdmits(a);
        write.committed();
        rig.runSeconds(2);
        rig.assertDenies(a);
    }

    @Test
    void aClosedWriteBlocksAConfirmForTheGrace() {
        rig.guard.beginWrite(a).close();
        rig.report(a);
        rig.runSeconds(59);
        rig.assertAdmits(a);
        rig.runSeconds(2);
        rig.assertDenies(a);
    }

    @Test
    void aWriteThatBeginsDuringAConfirmCancelsIt() {
        rig.insert(a);
        rig.source.afterAnswer = () -> rig.insert(a);
        rig.delete(a);
        assertThat(rig.source.asked).containsExactly(a);
        rig.assertAdmits(a);
    }

    @Test
    void aConfirmThatOutlivesASwapLeavesWhatTheScanFound() {
        rig.insert(a);
        rig.source.afterAnswer = () -> {
            rig.source.rows.add(b);
            rig.rebuild();
        };
        rig.delete(a);
        rig.assertAdmits(b);
    }

    @Test
    void aConfirmThatOutlivesASuspensionIsDropped() {
        rig.insert(a);
        rig.source.afterAnswer = () -> {
            rig.guard.suspend();
            rig.source.rows.add(a);
            rig.guard.resume();
            rig.runSeconds(2);
        };
        rig.delete(a);
        rig.assertAdmits(a);
    }

    @Test
    void aKeyDeletedAfterTheScanSawItIsDeniedByTheNextTableToo() {
        rig.insert(a);
        rig.source.afterSnapshot = () -> rig.delete(a);
        rig.rebuild();
        rig.runSeconds(2);
        rig.assertDenies(a);
    }
}
