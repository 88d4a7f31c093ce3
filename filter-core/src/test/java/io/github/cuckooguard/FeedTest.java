package io.github.cuckooguard;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Freshness, gaps, and feeds that deliver a change before it is visible. */
class FeedTest {
    private static final long A = 1;

    private final FakeFeed<Long> feed = new FakeFeed<>(false);
    private final Rig<Long> rig = Rig.longs().following(feed);
    private final FakeFeed<Long> earlyFeed = new FakeFeed<>(true);
    private final Rig<Long> early = Rig.longs().following(earlyFeed);

    private void commit(long key) {
        rig.source.rows.add(key);
        feed.logWrite(key);
    }

    private static void breakFeed(Rig<Long> rig) {
        rig.feed.nextFailure = new IOException("The log was cut.");
        rig.background.jump(Duration.ofSeconds(1));
        rig.background.step("feed");
        assertThat(rig.guard.status()).isEqualTo(new GuardStatus(GuardState.FEED_GAP, "The log was cut."));
    }

    @Test
    void aReadStraightAfterAnotherProcessesCommitIsAdmitted() {
        rig.start();
        commit(A);
        rig.assertAdmits(A);
        rig.assertDenies(2L);
    }

    @Test
    void aCatchUpThatBeganBeforeTheLookupDoesNotCount() {
        rig.start();
        List<CompletableFuture<Boolean>> lookups = new ArrayList<>();
        feed.afterRead = () -> {
            commit(A);
            lookups.add(rig.guard.mightExistAsync(A));
        };
        rig.assertDenies(2L);
        assertThat(lookups.get(0)).isNotDone();
        rig.catchUp();
        assertThat(lookups.get(0).join()).isTrue();
    }

    @Test
    void theGenerationIsReadAfterTheCatchUp() {
        List<CompletableFuture<Boolean>> lookups = new ArrayList<>();
        rig.start().source.afterSnapshot = () -> {
            commit(A);
            lookups.add(rig.guard.mightExistAsync(A));
        };
        rig.rebuild();
        rig.catchUp();
        assertThat(lookups.get(0).join()).isTrue();
    }

    @Test
    void waitingLookupsShareOnePacedCatchUp() {
        rig.start().assertDenies(5L);
        int before = feed.catchUps;
        commit(A);
        var single = rig.guard.mightExistAsync(2L);
        var bulk = rig.guard.candidatesAsync(List.of(3L, A, 4L));
        rig.background.jump(Duration.ofMillis(1));
        rig.background.step("feed");
        assertThat(feed.catchUps).isEqualTo(before);
        rig.catchUp();
        assertThat(single.join()).isFalse();
        assertThat(bulk.join()).containsExactly(A);
        assertThat(feed.catchUps).isEqualTo(before + 1);
    }

    @Test
    void admittedKeysNeverWait() {
        rig.source.rows.add(A);
        rig.start();
        assertThat(rig.guard.mightExistAsync(A)).isCompletedWithValue(true);
        assertThat(rig.guard.candidatesAsync(List.of(A))).isCompletedWithValue(List.of(A));
    }

    @Test
    void aLookupWhoseCatchUpNeverComesIsAdmitted() {
        rig.start(settings -> settings.feedTimeout(Duration.ofMillis(1)));
        assertThat(rig.guard.mightExist(A)).isTrue();
        assertThat(rig.guard.candidates(new long[] {A})).containsExactly(A);
    }

    @Test
    void aBlockingLookupDeniesOnlyAfterACatchUpThatWorked() {
        rig.start().background.onWake = role -> {
            if (role.equals("feed")) {
                rig.catchUp();
            }
        };
        assertThat(rig.guard.mightExist(2L) || rig.guard.mightExist(4L)).isFalse();
        commit(A);
        assertThat(rig.guard.mightExist(A)).isTrue();
        commit(3);
        feed.nextFailure = new KeyFeed.UnavailableException("No connection.");
        assertThat(rig.guard.mightExist(3L)).isTrue();
    }

    @Test
    void aLookupThatIsInterruptedAdmitsAndKeepsTheInterrupt() {
        rig.start();
        commit(A);
        Thread.currentThread().interrupt();
        boolean admitted = rig.guard.mightExist(A);
        assertThat(List.of(Thread.interrupted(), admitted)).containsOnly(true);
    }

    @Test
    void withALagNothingIsDeniedBeforeTheFirstCatchUp() {
        feed.nextFailure = new KeyFeed.UnavailableException("No connection.");
        rig.build(settings -> settings.maxLag(Duration.ofSeconds(1)).settlingTime(Duration.ZERO))
                .tick();
        commit(A);
        rig.background.jump(Duration.ofSeconds(1));
        assertThat(rig.guard.stats().generation()).isEqualTo(1);
        assertThat(rig.guard.mightExist(A)).isTrue();
    }

    @Test
    void aKeyThatChangesWhileItsLookupWaitsIsJudgedAsItWas() {
        FakeFeed<byte[]> log = new FakeFeed<>(false);
        Rig<byte[]> arrays = new Rig<>(KeyType.normalized(byte[].class, KeyType.ints(), key -> key.length))
                .following(log)
                .start();
        byte[] key = {1};
        log.logWrite(key.clone());
        CompletableFuture<Boolean> lookup = arrays.guard.mightExistAsync(key);
        key[0] = 2;
        log.afterRead = () -> {
            arrays.guard.deleted(key);
            arrays.background.step("upkeep");
            arrays.background.runTasks();
        };
        arrays.catchUp();
        assertThat(arrays.guard.explain(key).admitted()).isFalse();
        assertThat(lookup.join()).isTrue();
    }

    @Test
    void aSlowCatchUpAdmitsItsWaitersAndThoseThatFollow() {
        rig.start();
        var waiting = rig.guard.mightExistAsync(A);
        feed.afterRead = () -> {
            var next = rig.guard.mightExistAsync(A);
            rig.background.jump(Duration.ofSeconds(1));
            rig.background.step("upkeep");
            assertThat(List.of(waiting.join(), next.join())).containsOnly(true);
            assertThat(rig.guard.mightExistAsync(A)).isCompletedWithValue(true);
        };
        rig.catchUp();
        assertThat(rig.state()).isEqualTo(GuardState.FEED_LATE);
        rig.runSeconds(1);
        rig.assertDenies(A);
        assertThat(rig.source.scans).isEqualTo(1);
    }

    @Test
    void aFeedThatStallsWheneverLookupsWaitRarelyGetsToStallThem() {
        rig.start();
        int stalls = 0;
        for (long end = rig.background.nanoTime() + Duration.ofMinutes(1).toNanos();
                rig.background.nanoTime() - end < 0; ) {
            if (!rig.guard.mightExistAsync(A).isDone()) {
                stalls++;
                feed.afterRead = () -> rig.background.jump(Duration.ofMillis(300));
            }
            rig.catchUp();
        }
        assertThat(stalls).isBetween(10, 15);
        assertThat(rig.guard.status().reason()).contains("give it a DataSource of its own");
        rig.runSeconds(6);
        rig.assertDenies(A);
    }

    @Test
    void aHungCatchUpIsBrokenOffAndIsAGap() {
        rig.start();
        feed.afterRead = () -> {
            rig.background.jump(Duration.ofMinutes(6));
            rig.background.step("upkeep");
            rig.background.runTasks();
            assertThat(feed.openReaders).isZero();
            commit(A);
        };
        rig.runSeconds(5);
        rig.assertAdmits(A);
        assertThat(rig.source.scans).isEqualTo(2);
    }

    @Test
    void aCatchUpThatFailsAdmits() {
        rig.start();
        commit(A);
        feed.nextFailure = new KeyFeed.UnavailableException("No connection.");
        assertThat(rig.lookUp(A)).isTrue();
        assertThat(rig.guard.status().toString()).isEqualTo("FEED_LATE: The feed is late. No connection.");
        rig.runSeconds(1);
        rig.assertAdmits(A);
        assertThat(rig.source.scans).isEqualTo(1);
    }

    @Test
    void withALagDenialsAreImmediateAndEndWhenTheViewIsTooOld() {
        rig.start(settings -> settings.maxLag(Duration.ofMillis(300)));
        feed.afterRead = () -> {
            commit(A);
            rig.background.jump(Duration.ofMillis(200));
        };
        rig.background.jump(Rig.TICK);
        rig.background.step("feed");
        rig.background.jump(Duration.ofMillis(99));
        assertThat(rig.guard.mightExist(2L)).isFalse();
        // No background work runs: the process was paused.
        rig.background.jump(Duration.ofMillis(1));
        assertThat(rig.guard.mightExist(A)).isTrue();
        assertThat(rig.guard.mightExistAsync(A)).isCompletedWithValue(true);
        assertThat(rig.guard.candidates(List.of(A))).containsExactly(A);
        assertThat(rig.guard.stats().feedLag()).isEqualTo(Duration.ofMillis(300));
    }

    @Test
    void anEventDuringAScanReachesTheNewTable() {
        rig.start().source.afterSnapshot = () -> {
            commit(A);
            rig.assertAdmits(A);
        };
        rig.rebuild();
        rig.assertAdmits(A);
    }

    @Test
    void anEventCancelsAConfirm() {
        rig.start();
        commit(A);
        rig.assertAdmits(A);
        rig.source.afterAnswer = () -> {
            commit(A);
            rig.assertDenies(2L);
        };
        rig.delete(A);
        rig.assertAdmits(A);
    }

    @Test
    void aDeleteEventIsOnlyAHint() {
        rig.start();
        commit(A);
        commit(2);
        rig.source.rows.remove(2L);
        feed.logDelete(A);
        feed.logDelete(2L);
        rig.runSeconds(2);
        rig.assertAdmits(A);
        rig.assertDenies(2L);
    }

    @Test
    void aGapDropsTheServingTableAndNoScanStartsBeforeTheNewSubscription() {
        breakFeed(rig.start());
        feed.subscribeFailure = new IOException("Still down.");
        rig.runSeconds(10);
        commit(A);
        assertThat(rig.lookUp(A)).isTrue();
        feed.subscribeFailure = null;
        rig.runSeconds(10);
        rig.assertAdmits(A);
        assertThat(feed.openReaders).isEqualTo(1);
    }

    @Test
    void aGapDropsTheTableBeingBuilt() {
        rig.start().source.afterSnapshot = () -> {
            commit(A);
            breakFeed(rig);
            rig.runSeconds(1);
        };
        var rebuild = rig.tryRebuild();
        assertThat(rig.lookUp(A)).isTrue();
        rig.runSeconds(1);
        assertThat(rebuild).isCompleted();
        rig.assertAdmits(A);
    }

    @Test
    void aGapCancelsAConfirm() {
        rig.start().insert(A);
        rig.source.afterAnswer = () -> {
            commit(A);
            breakFeed(rig);
            rig.runSeconds(3);
        };
        rig.delete(A);
        rig.assertAdmits(A);
    }

    @Test
    void anEarlyEventGetsTheGraceAgainstConfirmsAndRebuilds() {
        early.start();
        earlyFeed.logWrite(A);
        early.assertAdmits(A);
        early.report(A);
        early.assertAdmits(A);
        early.runSeconds(59);
        early.rebuild();
        early.assertAdmits(A);
    }

    @Test
    void scansAndConfirmsWaitOutTheGraceOfAnEarlyFeedsSubscription() {
        earlyFeed.logWrite(A);
        early.build(settings -> {}).report(A);
        early.runSeconds(59);
        assertThat(early.source.scans + early.source.queries).isZero();
        early.source.rows.add(A);
        early.runSeconds(2);
        early.assertAdmits(A);
    }

    @Test
    void aResumeDoesNotCutTheGraceOfASubscriptionShort() {
        earlyFeed.logWrite(A);
        early.build(settings -> {}).runSeconds(40);
        early.guard.suspend();
        early.guard.resume();
        early.runSeconds(19);
        early.source.rows.add(A);
        early.runSeconds(2);
        early.assertAdmits(A);
    }

    @Test
    void aFeedThatDoesNotSayIsTakenToDeliverEarly() {
        KeyFeed<Long> silent = () -> new FakeFeed<Long>(false).subscribe();
        rig.following(feed).build(settings -> settings.following(silent)).runSeconds(59);
        assertThat(rig.source.scans).isZero();
    }

    @Test
    void closeAdmitsWaitersAndClosesTheReader() {
        var waiting = rig.start().guard.mightExistAsync(A);
        rig.guard.close();
        assertThat(waiting.join()).isTrue();
        assertThat(feed.openReaders).isZero();
    }

    @Test
    void shadowModeNeitherWaitsNorBlamesAKeyThatTheFeedBrings() {
        rig.start(settings -> settings.mode(GuardMode.SHADOW));
        commit(A);
        assertThat(rig.guard.mightExistAsync(A)).isCompletedWithValue(true);
        rig.guard.recordLoad(A, true);
        rig.guard.recordLoad(2L, true);
        rig.catchUp();
        assertThat(rig.guard.stats().wrongDenials()).isEqualTo(1);
    }

    @Test
    void theAuditDoesNotBlameAKeyThatTheFeedBrings() {
        rig.start(settings -> settings.audit(true).maxLag(Duration.ofSeconds(30)));
        rig.run(Duration.ofMillis(500));
        rig.assertDenies(A);
        commit(A);
        rig.background.jump(Duration.ofSeconds(1));
        rig.background.step("upkeep");
        rig.background.runTasks();
        rig.runSeconds(2);
        assertThat(rig.source.asked).containsExactly(A);
        assertThat(rig.guard.stats().wrongDenials()).isZero();
    }
}
