package io.github.cuckooguard;

import io.github.cuckooguard.internal.CuckooTable;
import io.github.cuckooguard.internal.Generation;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Tiny generations, set up so that one change moves a key past a reader. */
final class Tables {
    /** In {@link #aboutToRelocate}, adding {@code newcomer} moves {@code moved} from its second bucket to its first. */
    record Move(long seed, long newcomer, long moved) {}

    static final Move MOVE = findMove();
    /** Two keys of {@link #overflowing} that want one slot of the overflow set, so the second moves if the first goes. */
    static final long FIRST_IN_OVERFLOW = 100;

    static final long SECOND_IN_OVERFLOW = LongStream.iterate(FIRST_IN_OVERFLOW + 1, key -> key + 1)
            .filter(key -> ((CuckooTable.mix(key) ^ CuckooTable.mix(FIRST_IN_OVERFLOW)) & 0xff) == 0)
            .findFirst()
            .orElseThrow();

    private Tables() {}

    static Generation aboutToRelocate() {
        return filled(4, MOVE.seed(), MOVE.newcomer() - 1);
    }

    static Generation overflowing() {
        Generation generation = filled(1, 1, 4);
        generation.add(FIRST_IN_OVERFLOW, Generation.NUMBER);
        generation.add(SECOND_IN_OVERFLOW, Generation.NUMBER);
        return generation;
    }

    private static Generation filled(int buckets, long seed, long lastKey) {
        Generation generation = new Generation(buckets, 16, seed, 64, 8);
        for (long key = 1; key <= lastKey; key++) {
            generation.add(key, Generation.NUMBER);
        }
        return generation;
    }

    private static Move findMove() {
        for (long seed = 0; ; seed++) {
            for (long newcomer = 2; newcomer <= 16; newcomer++) {
                CuckooTable before = filled(4, seed, newcomer - 1).table();
                CuckooTable after = filled(4, seed, newcomer).table();
                for (long key = 1; key < newcomer; key++) {
                    if (before.probe(before.hash(key)) && !inFirstBucket(before, key) && inFirstBucket(after, key)) {
                        return new Move(seed, newcomer, key);
                    }
                }
            }
        }
    }

    private static boolean inFirstBucket(CuckooTable table, long key) {
        long hash = table.hash(key);
        return IntStream.range(0, 4)
                .anyMatch(slot -> table.get(table.firstBucket(hash), slot) == table.fingerprint(hash));
    }
}
