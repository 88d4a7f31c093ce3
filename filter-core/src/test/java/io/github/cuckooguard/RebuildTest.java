package io.github.cuckooguard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.cuckooguard.internal.Generation;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When tables are rebuilt, how they are sized, and what a bad scan leaves behind. */
class RebuildTest {
    private static void assertAdmitsEveryRow(Rig<Long> rig) {
        assertThat(rig.guard.candidates(rig.source.rows)).hasSameSizeAs(rig.source.rows);
    }

    private static double falsePositiveRate(Rig<Long> rig) {
        return LongStream.range(-1_000_000, 0).filter(rig.guard::mightExist).count() / 1e6;
    }

    @ParameterizedTest
    @ValueSource(strings = {"throws", "error", "interrupted", "closed", "swallows"})
    void aCutOffScanFails(String how) {
        Rig<Long> rig = Rig.withRows(1000).start();
        rig.source.scanner = sink -> {
            LongStream.range(0, 400).forEach(sink::acceptLong);
            switch (how) {
                case "throws" -> throw new IOException();
                case "error" -> throw new NoClassDefFoundError();
                case "interrupted" -> Thread.currentThread().interrupt();
                case "closed" -> rig.guard.close();
                default -> assertThatThrownBy(() -> emitText(sink)).isInstanceOf(CancellationException.class);
            }
        };
        assertThat(rig.tryRebuild()).isCompletedExceptionally();
        assertAdmitsEveryRow(rig);
    }

    @SuppressWarnings({"unchecked", "rawtypes"})
    private static void emitText(KeySink sink) {
        sink.accept("400");
    }

    @Test
    void aScanThatEmitsAfterItReturnedLocksTheGuardOut() {
        Rig<Long> rig = Rig.withRows(10).start();
        List<KeySink<Long>> kept = new ArrayList<>();
        rig.source.scanner = kept::add;
        rig.rebuild();
        assertThatThrownBy(() -> kept.get(0).accept(1L)).isInstanceOf(CancellationException.class);
        rig.runSeconds(60);
        assertAdmitsEveryRow(rig);
        assertThat(rig.guard.status().reason()).contains("after its scan had returned");
    }

    @Test
    void aScanMayEmitFromSeveralThreadsAndMayEmitNull() {
        Rig<Long> rig = Rig.withRows(30_000);
        rig.source.scanner = sink -> {
            sink.accept(null);
            Thread other = new Thread(() -> LongStream.range(0, 10_000).forEach(sink::acceptLong));
            other.start();
            LongStream.range(10_000, 30_000).parallel().forEach(sink::acceptLong);
            other.join();
        };
        assertAdmitsEveryRow(rig.start());
    }

    @Test
    void aScanFailsThoughItsSourceSwallowsWhatTheSinkThrew() {
        AtomicInteger batches = new AtomicInteger();
        Scan<Long> scan = new Scan<>(
                new Keys<>(KeyType.longs(), -1),
                (digests, count) -> {
                    if (batches.getAndIncrement() == 0) {
                        throw new OutOfMemoryError();
                    }
                },
                () -> {});
        KeySource.Scanner<Long> careless = sink -> LongStream.range(0, 1100).forEach(key -> {
            var unused = catchThrowable(() -> sink.accept(key));
        });
        assertThatThrownBy(() -> scan.run(KeySource.of(KeyType.longs(), careless, key -> true)))
                .isInstanceOf(OutOfMemoryError.class);
    }

    @Test
    void otherThreadsEmitOneAtATime() throws InterruptedException {
        Scan<Long> scan = new Scan<>(new Keys<>(KeyType.longs(), -1), (digests, count) -> {}, () -> {});
        Thread other = new Thread(() -> scan.acceptLong(1));
        synchronized (scan) {
            other.start();
            while (other.isAlive() && other.getState() != Thread.State.BLOCKED) {
                Thread.onSpinWait();
            }
            assertThat(other.isAlive()).isTrue();
        }
        other.join();
        assertThat(scan.progress()).isEqualTo(1);
    }

    @Test
    void rowsDeletedDuringAScanLeaveTheOthers() {
        Rig<Long> rig = Rig.withRows(1000).start();
        rig.source.afterSnapshot = () -> LongStream.range(0, 10).forEach(rig::delete);
        rig.rebuild();
        assertAdmitsEveryRow(rig);
    }

    @Test
    void aHungScanIsGivenUpAndTheNextOneRuns() {
        Rig<Long> rig = Rig.withRows(10).start();
        AtomicInteger aborts = new AtomicInteger();
        rig.source.scanner = sink -> {
            rig.source.scanner = null;
            sink.onCancel(aborts::incrementAndGet);
            for (long key = 0; key < 3; key++) {
                sink.accept(key);
                rig.runSeconds(290);
            }
            assertThat(aborts).hasValue(0);
            rig.runSeconds(11);
            assertThat(Thread.interrupted()).isTrue();
        };
        assertThat(rig.tryRebuild()).isCompletedExceptionally();
        assertThat(aborts).hasValue(1);
        assertThat(rig.guard.stats().lastFailure()).contains("scanTimeout");
        rig.rebuild();
        assertAdmitsEveryRow(rig);
    }

    @Test
    void oneFailureDoesNotEndScheduledRebuilds() {
        Rig<Long> rig = Rig.withRows(10).start(settings -> settings.rebuildEvery(Duration.ofSeconds(100)));
        rig.source.afterSnapshot = () -> {
            throw new IOException("Connection\nreset");
        };
        rig.runSeconds(88);
        assertThat(rig.source.scans).isEqualTo(1);
        rig.runSeconds(40);
        GuardStats stats = rig.guard.stats();
        assertThat(List.of(stats.rebuilds(), stats.failedRebuilds())).containsExactly(2L, 1L);
        assertThat(stats.lastFailure()).isEqualTo("Connection reset");
    }

    @Test
    void aSourceThatIsDownIsRetriedWithBackoff() {
        Rig<Long> rig = Rig.withRows(10);
        rig.source.scanner = sink -> {
            throw new IOException("Connection refused");
        };
        rig.build(settings -> {}).runSeconds(300);
        assertThat(rig.source.scans).isBetween(8, 12);
        assertThat(rig.guard.status().reason()).contains("Connection refused");
        rig.source.scanner = null;
        rig.runSeconds(61);
        rig.assertDenies(10L);
    }

    @Test
    @Tag("large")
    void tablesGrowAndShrinkWithTheSource() {
        Rig<Long> rig = Rig.withRows(100).start();
        for (int keys : new int[] {100_000, 400_000, 10}) {
            rig.source.rows.clear();
            LongStream.range(0, keys).forEach(rig.source.rows::add);
            rig.rebuild();
            assertAdmitsEveryRow(rig);
            assertThat(falsePositiveRate(rig)).isLessThan(0.00015);
            assertThat(rig.guard.stats().bytes()).isLessThan(2000 + (long) (keys * 18.5 / 8));
        }
    }

    @Test
    @Tag("large")
    void aFirstScanTooLargeToBufferIsRunOnceMoreAndLaterOnesOnce() {
        Rig<Long> rig = Rig.withRows(203_000);
        rig.limits = new Settings.Limits(256, 1000, 10_000, rig.limits.generations());
        assertAdmitsEveryRow(rig.start());
        assertThat(rig.source.scans).isEqualTo(2);
        rig.rebuild();
        assertThat(rig.source.scans).isEqualTo(3);
        assertThat(rig.guard.stats().load()).isBetween(0.88, 0.92);
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1, 140_000, 5_000_000, 1L << 31, 1L << 32, Long.MAX_VALUE})
    @Tag("large")
    void aWrongHintChangesNoAnswer(long hint) {
        Rig<Long> rig = Rig.withRows(203_000).start(settings -> settings.expectedKeys(hint));
        assertAdmitsEveryRow(rig);
        rig.rebuild();
        assertThat(rig.guard.stats().load()).isGreaterThan(0.88);
    }

    @Test
    void aHintLeavesRoomForWrites() {
        Rig<Long> rig = Rig.longs().start(settings -> settings.expectedKeys(50_000));
        LongStream.range(0, 50_000).forEach(rig::insert);
        rig.runSeconds(30);
        assertThat(rig.source.scans).isEqualTo(1);
    }

    @Test
    void aBurstThatFillsTheTableIsFollowedByALargerOne() {
        Rig<Long> rig = Rig.longs().start();
        LongStream.range(0, 20_000).forEach(rig::insert);
        assertThat(rig.state()).isEqualTo(GuardState.FULL);
        rig.runSeconds(1);
        rig.assertDenies(-1L);
        assertAdmitsEveryRow(rig);
    }

    @Test
    @Tag("large")
    void churnGivesSlotsBackWithNoRebuild() {
        Rig<Long> rig = Rig.withRows(10_000).start();
        long keys = rig.guard.stats().keys();
        for (long key = 10_000; key < 60_000; key++) {
            rig.insert(key);
            rig.source.rows.remove(key);
            rig.guard.deleted(key);
            if (key % 100 == 99) {
                rig.run(Rig.TICK);
            }
        }
        assertThat(rig.source.scans).isEqualTo(1);
        assertThat(rig.guard.stats().keys()).isEqualTo(keys);
    }

    @Test
    void manyDeletesOfScannedKeysCauseOneRebuild() {
        Rig<Long> rig = Rig.withRows(10_000);
        rig.source.batchSize = 500;
        rig.start();
        for (long key = 0; key < 5000; key++) {
            rig.source.rows.remove(key);
            rig.guard.deleted(key);
        }
        rig.tick();
        assertThat(rig.guard.candidates(LongStream.range(0, 5000).toArray())).isEmpty();
        assertThat(rig.source.queries).isEqualTo(10);
        rig.runSeconds(60);
        assertThat(rig.source.scans).isEqualTo(2);
        assertThat(rig.guard.stats().keys()).isBetween(4990L, 5000L);
    }

    @Test
    @Tag("large")
    void repeatsTakeNoRoom() {
        Rig<Long> rig = Rig.withRows(21_500);
        rig.source.scanner = sink -> LongStream.range(0, 430_000).forEach(i -> sink.acceptLong(i % 21_500));
        rig.start();
        for (int i = 0; i < 1_000_000; i++) {
            rig.guard.beginWrite(7L).close();
        }
        assertThat(rig.guard.stats().bytes()).isLessThan(2000 + (long) (21_500 * 18.5 / 8));
        rig.runSeconds(120);
        assertThat(rig.source.scans).isEqualTo(1);
    }

    @Test
    void aTableOverTheMemoryLimitStandsAsideWithTheReason() {
        Rig<Long> rig = Rig.withRows(10_000).build(settings -> settings.maxMemory(8192));
        rig.runSeconds(20);
        assertThat(rig.state()).isEqualTo(GuardState.TOO_LARGE);
        assertThat(rig.guard.status().reason()).contains("8192", "maxMemory");
        assertThat(rig.source.scans).isEqualTo(1);
        assertThat(rig.guard.mightExist(-1)).isTrue();
    }

    @Test
    void aTableThatTheHeapCannotHoldStandsAsideWithTheReason() {
        Rig<Long> rig = Rig.withRows(10);
        rig.limits = new Settings.Limits(256, 1000, 1000, (buckets, bits, seed) -> {
            throw new OutOfMemoryError();
        });
        rig.build(settings -> {}).runSeconds(2);
        assertThat(rig.guard.status().toString()).contains("TOO_LARGE", "-Xmx");
    }

    @Test
    @Tag("large")
    void aHintOrAPredictionThatTheHeapCannotHoldIsNoReasonToStandAside() {
        Rig<Long> rig = Rig.withRows(10);
        rig.limits = new Settings.Limits(256, 1000, 1000, (buckets, bits, seed) -> {
            if (buckets > 10_000) {
                throw new OutOfMemoryError();
            }
            return new Generation(buckets, bits, seed);
        });
        rig.start(settings -> settings.expectedKeys(1_000_000)).guard.suspend();
        LongStream.range(0, 200_000).forEach(i -> rig.insert(1L));
        rig.guard.resume();
        rig.runSeconds(2);
        rig.assertDenies(-1L);
    }

    @Test
    void eachGenerationHasItsOwnSeed() {
        Rig<Long> rig = Rig.withRows(1000).start();
        long falsePositive = Rig.falsePositiveOf(rig.guard);
        rig.assertAdmits(falsePositive);
        rig.rebuild();
        rig.assertDenies(falsePositive);
    }
}
