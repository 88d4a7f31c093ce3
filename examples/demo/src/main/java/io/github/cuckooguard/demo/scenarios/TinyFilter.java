package io.github.cuckooguard.demo.scenarios;

import io.github.cuckooguard.internal.CuckooTable;
import io.github.cuckooguard.internal.Generation;
import io.github.cuckooguard.internal.Generation.Finding;
import io.github.cuckooguard.internal.Generation.Removal;
import io.github.cuckooguard.internal.Sizing;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** One of the guard's generations, small enough to draw. No other class of the demo touches the guard's internals. */
final class TinyFilter {
    private static final int BITS = 8;

    /** Where a key belongs. */
    record Address(long fingerprint, int first, int second) {
        boolean hasTwoBuckets() {
            return first != second;
        }

        boolean includes(int bucket) {
            return bucket == first || bucket == second;
        }

        boolean collidesWith(Address other) {
            return fingerprint == other.fingerprint && includes(other.first);
        }
    }

    private final Generation generation;
    private final CuckooTable table;

    /** The exact sets cannot be listed, so a snapshot asks them about each key that could be in one. */
    private final SortedSet<Long> seen = new TreeSet<>();

    TinyFilter(int buckets, long seed) {
        generation = new Generation(buckets, BITS, seed);
        table = generation.table();
    }

    /** Adds a key as a declared write does: with its exact form, so that it may own its fingerprint. */
    void write(long key) {
        seen.add(key);
        requireRoom(generation.add(key, Generation.NUMBER));
    }

    /** Adds a key as a scan does: it owns nothing. */
    void scan(long key) {
        seen.add(key);
        requireRoom(generation.add(key, null));
    }

    private static void requireRoom(boolean added) {
        if (!added) {
            throw new IllegalStateException("The scene filled the overflow set.");
        }
    }

    /** Acts on the source's word that a key is absent. True if that emptied a slot. */
    boolean confirmAbsent(long key) {
        seen.add(key);
        return generation.removeAbsent(key, Generation.NUMBER) == Removal.FREED;
    }

    boolean admits(long key) {
        return generation.admits(key, Generation.NUMBER);
    }

    Address address(long key) {
        long hash = table.hash(key);
        long fingerprint = table.fingerprint(hash);
        int first = table.firstBucket(hash);
        return new Address(fingerprint, first, table.otherBucket(first, fingerprint));
    }

    Snapshot snapshot() {
        List<List<Long>> buckets = IntStream.range(0, table.buckets())
                .mapToObj(bucket -> LongStream.range(0, Sizing.SLOTS)
                        .mapToObj(slot -> table.get(bucket, (int) slot))
                        .toList())
                .toList();
        return new Snapshot(buckets, keys(Finding.IN_OVERFLOW), keys(Finding.CONFIRMED_ABSENT));
    }

    private List<Long> keys(Finding finding) {
        return seen.stream()
                .filter(key -> generation.find(key, Generation.NUMBER) == finding)
                .toList();
    }
}
