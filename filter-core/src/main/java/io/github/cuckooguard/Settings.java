package io.github.cuckooguard;

import io.github.cuckooguard.internal.Generation;

/** A builder's choices, fixed. Times are in nanoseconds. */
record Settings(
        String name,
        long expectedKeys,
        int fingerprintBits,
        long commitGrace,
        long settlingTime,
        long rebuildEvery,
        long minRebuildInterval,
        long scanTimeout,
        long maxMemory,
        long maxLag,
        long feedTimeout,
        long catchUpInterval,
        GuardMode mode,
        boolean audit,
        boolean jmx,
        Limits limits) {

    /**
     * Bounds that users do not set, and that tests shrink.
     *
     * @param spareKeys room that every new table has beyond the keys found
     * @param loggedWrites the most digests in each log of writes
     * @param bufferedKeys the most digests that a scan holds before it knows the table's size
     * @param generations makes an empty generation
     */
    record Limits(long spareKeys, long loggedWrites, long bufferedKeys, Generations generations) {
        static Limits forThisHeap() {
            long heapInDigests = Runtime.getRuntime().maxMemory() / Long.BYTES;
            return new Limits(
                    256, Math.min(1 << 23, heapInDigests / 32), Math.min(1 << 21, heapInDigests / 16), Generation::new);
        }
    }

    @FunctionalInterface
    interface Generations {
        Generation create(int buckets, int bits, long seed);
    }
}
