package io.github.cuckooguard.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.internal.CuckooTable.Insert;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CuckooTableTest {
    private static List<Long> contents(CuckooTable table) {
        List<Long> slots = new ArrayList<>();
        for (int i = 0; i < table.slots(); i++) {
            slots.add(table.get(i / Sizing.SLOTS, i % Sizing.SLOTS));
        }
        return slots;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 7, 1000})
    void theAlternateOfTheAlternateIsTheStart(int buckets) {
        CuckooTable table = new CuckooTable(buckets, 16, 1);
        for (int bucket = 0; bucket < Math.min(buckets, 7); bucket++) {
            int start = bucket;
            assertThat(LongStream.range(1, 1 << 16).allMatch(fingerprint -> {
                        int other = table.otherBucket(start, fingerprint);
                        return other >= 0 && other < buckets && table.otherBucket(other, fingerprint) == start;
                    }))
                    .isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {0, -1, Long.MIN_VALUE, Long.MAX_VALUE, 1L << 32})
    void noHashReadsAsEmpty(long hash) {
        for (int bits : new int[] {8, 16, 32}) {
            CuckooTable table = new CuckooTable(7, bits, 1);
            assertThat(table.probe(hash)).isFalse();
            assertThat(table.insert(hash)).isEqualTo(Insert.STORED);
            assertThat(table.insert(hash)).isEqualTo(Insert.ALREADY_THERE);
            assertThat(table.probe(hash)).isTrue();
            assertThat(contents(table)).containsOnlyOnce(table.fingerprint(hash));
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.04, 0.01, 0.002, 0.0005, 0.00012, 1e-5, 1e-6, 1e-7, 2e-9})
    @Tag("large")
    void everyRateIsMetInAFullTable(double rate) {
        CuckooTable table = new CuckooTable(10 * Sizing.BLOCK, Sizing.bitsFor(rate), 1);
        long stored = 0;
        while (table.insert(table.hash(stored)) != Insert.NO_ROOM) {
            stored++;
        }
        assertThat((double) stored / table.slots()).isGreaterThan(0.93);
        assertThat(LongStream.range(0, stored).map(table::hash).allMatch(table::probe))
                .isTrue();
        long trials = 2_000_000;
        long admitted = LongStream.range(-trials, 0)
                .map(table::hash)
                .filter(table::probe)
                .count();
        // Three standard deviations above the rate, with a fixed seed.
        assertThat((double) admitted).isLessThanOrEqualTo(rate * trials + 3 * Math.sqrt(rate * trials));
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 10, 12, 14, 16, 20, 24, 28, 32})
    void behavesAsASetOfClassesAndAFailedInsertChangesNothing(int bits) {
        SplittableRandom random = new SplittableRandom(bits);
        CuckooTable table = new CuckooTable(12, bits, 1);
        // Fingerprints of 0 to 3 are the ones whose borrows reach the next lane.
        long[] hashes = random.longs(100)
                .map(hash -> hash % 3 == 0 ? hash & (-1L << 32 | 3L << (32 - bits)) : hash)
                .toArray();
        Set<Long> classes = new HashSet<>();
        int failures = 0;
        for (int step = 0; step < 5000; step++) {
            long hash = hashes[random.nextInt(hashes.length)];
            List<Long> before = contents(table);
            if (random.nextInt(3) == 0 && classes.remove(table.classOf(hash))) {
                table.remove(hash);
            } else if (table.insert(hash) != Insert.NO_ROOM) {
                classes.add(table.classOf(hash));
            } else {
                failures++;
                assertThat(contents(table)).isEqualTo(before);
            }
            assertThat(LongStream.of(hashes).allMatch(h -> table.probe(h) == classes.contains(table.classOf(h))))
                    .isTrue();
        }
        assertThat(failures).isPositive();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, -1, 3, 1000, 1 << 16, 1L << 22, 1L << 32, (1L << 32) + 1, 1L << 43, 0x0101_0101_0101L})
    void regularKeysFillAndMatchAsRandomOnesDo(long step) {
        int keys = 200_000;
        int trials = 1_000_000;
        for (long seed : new SplittableRandom(step).longs(3).toArray()) {
            CuckooTable table = new CuckooTable((int) Sizing.bucketsFor(keys), 16, seed);
            assertThat(LongStream.range(0, keys).noneMatch(i -> table.insert(table.hash(i * step)) == Insert.NO_ROOM))
                    .isTrue();
            long admitted = LongStream.range(keys, keys + trials)
                    .filter(i -> table.probe(table.hash(i * step)))
                    .count();
            double expected = trials * Sizing.falsePositiveRate(16, (double) keys / table.slots());
            assertThat((double) admitted).isLessThan(expected + 4 * Math.sqrt(expected));
        }
    }

    @Test
    void aStampFromBeforeOrDuringAMoveIsRefused() {
        CuckooTable table = new CuckooTable(1, 16, 1);
        int before = table.stamp();
        assertThat(table.unchangedSince(before)).isTrue();
        table.beginMove();
        int during = table.stamp();
        assertThat(table.unchangedSince(before) || table.unchangedSince(during)).isFalse();
        table.endMove();
        assertThat(table.unchangedSince(before) || table.unchangedSince(during)).isFalse();
    }

    @Test
    void everyInsertThatMovesAFingerprintSpoilsTheStamp() {
        CuckooTable table = new CuckooTable(64, 16, 1);
        int moves = 0;
        for (long key = 0; key < 240; key++) {
            List<Long> before = contents(table);
            int stamp = table.stamp();
            table.insert(table.hash(key));
            List<Long> after = contents(table);
            boolean moved = LongStream.range(0, table.slots())
                    .anyMatch(i ->
                            before.get((int) i) != 0 && !before.get((int) i).equals(after.get((int) i)));
            assertThat(table.unchangedSince(stamp)).isEqualTo(!moved);
            moves += moved ? 1 : 0;
        }
        assertThat(moves).isPositive();
    }

    @Test
    void aReaderThatMeetsAMoveAdmits() {
        Generation generation = new Generation(8, 16, 1);
        boolean[] admitted = new boolean[1];
        generation.table().beginMove();
        generation.admitsEach(new long[] {1}, null, admitted);
        assertThat(generation.admits(1, null) && admitted[0]).isTrue();
        generation.table().endMove();
        assertThat(generation.admits(1, null)).isFalse();
    }

    @Test
    void sizesDoNotWrap() {
        assertThat(Sizing.bytesFor(Sizing.bucketsFor(9L << 27), 16)).isEqualTo(10L << 28);
        assertThat(Sizing.bytesFor(Sizing.bucketsFor(9L << 32), 8)).isEqualTo(10L << 32);
        assertThat(Sizing.bytesFor(Sizing.bucketsFor(Long.MAX_VALUE), 32)).isEqualTo(Long.MAX_VALUE);
        assertThat(Sizing.bucketsFor(0)).isEqualTo(1);
    }

    @Test
    void sizesAreWholeBlocksOrAPowerOfTwo() {
        assertThat(LongStream.of(4, 1000, 7372, 7373, 100_000).map(Sizing::bucketsFor))
                .containsExactly(2L, 512L, 2048L, 4096L, 28_672L);
        assertThat(LongStream.of(4096, 8191, 16_384, 50_000).map(bytes -> Sizing.bucketsWithin(bytes, 16)))
                .containsExactly(512L, 512L, 2048L, 6144L);
    }
}
