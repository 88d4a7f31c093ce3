package io.github.cuckooguard.internal;

/**
 * Takes some digests through a table in stages: hash them all, locate them all, read them all. A loop that only reads
 * keeps many memory reads in flight, where probing one digest at a time waits for each. For one thread.
 */
final class Batch {
    /** The most digests in a batch. */
    static final int SIZE = 256;

    private final long[] hashes;
    // Two for each hash.
    private final int[] buckets;
    private final long[] words;

    Batch(int size) {
        hashes = new long[size];
        buckets = new int[2 * size];
        words = new long[2 * size];
    }

    /** Reads the buckets of these digests, which also brings them into the processor's cache. */
    void fetch(CuckooTable table, long[] digests, int from, int count) {
        long[] hashes = this.hashes;
        // A loop within one array is the kind that the compiler turns into vector instructions.
        System.arraycopy(digests, from, hashes, 0, count);
        for (int i = 0; i < count; i++) {
            hashes[i] = table.hash(hashes[i]);
        }
        for (int i = 0; i < count; i++) {
            int first = table.firstBucket(hashes[i]);
            buckets[2 * i] = first;
            buckets[2 * i + 1] = table.otherBucket(first, table.fingerprint(hashes[i]));
        }
        read(table, 2 * count);
    }

    /** After {@link #fetch}, fetches the buckets that inserts will try first to make room. It ends {@link #probe}. */
    void fetchRelocations(CuckooTable table, int count) {
        int crowded = 0;
        for (int i = 0; i < count; i++) {
            int first = buckets[2 * i];
            // No branch: which pairs are full cannot be predicted.
            int bothFull = table.areFull(first, buckets[2 * i + 1]) ? 1 : 0;
            buckets[crowded] = first;
            crowded += bothFull;
        }
        crowded = Math.min(crowded, buckets.length / Sizing.SLOTS);
        // Backwards, so that no bucket is overwritten before its turn.
        for (int i = crowded - 1; i >= 0; i--) {
            int bucket = buckets[i];
            for (int slot = 0; slot < Sizing.SLOTS; slot++) {
                buckets[i * Sizing.SLOTS + slot] = table.otherBucket(bucket, table.get(bucket, slot));
            }
        }
        read(table, crowded * Sizing.SLOTS);
    }

    private void read(CuckooTable table, int count) {
        for (int i = 0; i < count; i++) {
            words[i] = table.firstWord(buckets[i]);
        }
    }

    long hash(int index) {
        return hashes[index];
    }

    /** {@link CuckooTable#probe}, at some time since the fetch began. */
    boolean probe(CuckooTable table, int index) {
        return table.probe(hashes[index], words[2 * index], words[2 * index + 1]);
    }
}
