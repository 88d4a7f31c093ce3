package io.github.cuckooguard;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.internal.Generation;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** Sources, feeds, listeners and keys that hang or throw. A hook that lets time pass plays a call that hangs. */
class FaultyCodeTest {
    private static final long A = 987654321;
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private final Rig<Long> rig = Rig.withRows(10);

    @Test
    void aCheckThatHangsDoesNotEndConfirmsAndItsLateAnswerIsIgnored() {
        rig.start(settings -> settings.scanTimeout(TIMEOUT)).source.afterAnswer = () -> {
            rig.delete(2L);
            rig.runSeconds(9);
            rig.assertAdmits(2L);
            rig.runSeconds(2);
            rig.assertDenies(2L);
            assertThat(Thread.currentThread().isInterrupted()).isTrue();
        };
        rig.delete(1L);
        assertThat(Thread.interrupted()).isFalse();
        rig.assertDenies(2L);
        rig.assertAdmits(1L);
        rig.runSeconds(2);
        rig.assertDenies(1L);
    }

    @Test
    void aCheckThatHangsDoesNotEndTheAudit() {
        List<GuardState> states = new ArrayList<>();
        rig.start(settings -> settings.scanTimeout(TIMEOUT).audit(true)).source.afterAnswer = () -> {
            rig.source.rows.add(A);
            rig.assertDenies(A);
            rig.run(TIMEOUT);
            states.add(rig.state());
        };
        rig.assertDenies(-1L);
        rig.runSeconds(1);
        assertThat(states).containsExactly(GuardState.BYPASSED);
    }

    @Test
    void aSubscriptionThatHangsIsInterruptedAndTriedAgain() {
        FakeFeed<Long> feed = new FakeFeed<>(false);
        AtomicBoolean hangs = new AtomicBoolean(true);
        List<String> reasons = new ArrayList<>();
        KeyFeed<Long> hanging = () -> {
            if (hangs.getAndSet(false)) {
                rig.background.jump(TIMEOUT);
                rig.background.step("upkeep");
                reasons.add(rig.guard.status().reason() + Thread.currentThread().isInterrupted());
                throw new IOException();
            }
            return feed.subscribe();
        };
        rig.following(feed)
                .start(settings ->
                        settings.following(hanging).scanTimeout(TIMEOUT).commitGrace(Duration.ZERO));
        assertThat(reasons).containsExactly("Subscribing to the feed hung, and was interrupted.true");
        rig.assertDenies(A);
    }

    @Test
    void scansThatNeverReturnCostFewThreads() {
        rig.source.scanner = sink -> {
            Thread.interrupted();
            if (rig.source.scans < 7) {
                int scans = rig.source.scans;
                while (rig.source.scans == scans) {
                    rig.runSeconds(1);
                }
            } else {
                rig.source.scanner = null;
                throw new IOException();
            }
        };
        long start = rig.background.nanoTime();
        rig.build(settings -> settings.scanTimeout(TIMEOUT)).runSeconds(1);
        // Six timeouts, and pauses of 1, 2, 4, 8 and 16 times as long.
        assertThat(Duration.ofNanos(rig.background.nanoTime() - start).toSeconds())
                .isBetween(370L, 390L);
        rig.runSeconds(61);
        rig.assertDenies(A);
    }

    @Test
    void aScanThatWasGivenUpHoldsNoTable() {
        List<WeakReference<Generation>> tables = new ArrayList<>();
        rig.limits = new Settings.Limits(256, 1000, 1000, (buckets, bits, seed) -> {
            Generation table = new Generation(buckets, bits, seed);
            tables.add(new WeakReference<>(table));
            return table;
        });
        AtomicBoolean released = new AtomicBoolean();
        rig.source.afterSnapshot = () -> {
            rig.run(TIMEOUT.plus(Rig.TICK));
            System.gc();
            released.set(tables.get(0).refersTo(null));
        };
        rig.build(settings -> settings.scanTimeout(TIMEOUT).expectedKeys(200_000))
                .runSeconds(1);
        assertThat(released).isTrue();
    }

    @Test
    void upkeepRunsNoCallbackOfARebuildThatItGivesUp() {
        rig.start(settings -> settings.scanTimeout(TIMEOUT));
        CompletableFuture<Void> rebuild = rig.guard.rebuild();
        List<Boolean> done = new ArrayList<>();
        rig.source.afterSnapshot = () -> {
            rig.background.jump(TIMEOUT);
            rig.background.step("upkeep");
            done.add(rebuild.isDone());
            rig.background.runTasks();
            done.add(rebuild.isDone());
        };
        rig.tick();
        assertThat(done).containsExactly(false, true);
    }

    @Test
    void aKeyInAnExceptionStaysOutOfTheLogAndTheStatus() {
        try (LogCapture log = new LogCapture()) {
            rig.source.scanner = sink -> {
                sink.accept(1L);
                throw new NumberFormatException("For input string: " + A);
            };
            rig.build(settings -> {}).runSeconds(1);
            assertThat(rig.guard.stats().toString())
                    .contains("NumberFormatException")
                    .doesNotContain("" + A);
            rig.source.scanner = null;
            rig.runSeconds(2);
            rig.guard.addListener(new GuardListener<>() {
                @Override
                public void stateChanged(GuardStatus from, GuardStatus to) {}

                @Override
                public void wrongDenial(Long key) {
                    throw new IllegalStateException("Wrongly denied: " + key);
                }
            });
            rig.guard.recordLoad(A, true);
            rig.source.afterAnswer = () -> {
                throw new ExceptionInInitializerError("" + A);
            };
            rig.report(1L);
            assertThat(log.lines).hasSize(3).noneMatch(line -> line.contains("" + A));
        }
    }

    private record Fickle(long id) {
        static int comparisonsLeft;

        @Override
        public boolean equals(Object other) {
            if (comparisonsLeft-- == 0) {
                throw new StackOverflowError();
            }
            return other instanceof Fickle that && id == that.id;
        }

        @Override
        public int hashCode() {
            return Long.hashCode(id);
        }
    }

    @Test
    void aChangeThatFailsHalfwayDiscardsTheTable() {
        Rig<Fickle> fickle =
                new Rig<>(KeyType.composite(Fickle.class).longPart(Fickle::id).build()).start();
        for (boolean whileAdding : new boolean[] {true, false}) {
            Fickle key = new Fickle(whileAdding ? 1 : 2);
            fickle.guard.beginWrite(key).committed();
            Fickle.comparisonsLeft = 0;
            if (whileAdding) {
                fickle.guard.beginWrite(new Fickle(key.id())).committed();
            } else {
                fickle.report(new Fickle(key.id()));
            }
            assertThat(fickle.guard.status().toString()).contains("FULL", "equals");
            fickle.runSeconds(2);
            fickle.assertDenies(key);
        }
    }

    @Test
    void aClosedGuardKeepsNothingOfLaterWritesAndDeletes() {
        Rig<String> texts = new Rig<>(KeyType.strings()).start();
        WeakReference<String> before = writeAndDelete(texts.guard, 1);
        texts.guard.close();
        WeakReference<String> after = writeAndDelete(texts.guard, 2);
        System.gc();
        assertThat(before.refersTo(null) && after.refersTo(null)).isTrue();
        assertThat(texts.guard.stats().bytes()).isZero();
    }

    private static WeakReference<String> writeAndDelete(KeyGuard<String> guard, int id) {
        String key = "key" + id;
        guard.beginWrite(key).close();
        guard.deleted(key);
        return new WeakReference<>(key);
    }
}
