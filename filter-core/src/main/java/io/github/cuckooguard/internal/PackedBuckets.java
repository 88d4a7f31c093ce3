package io.github.cuckooguard.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * The slots of a table whose buckets are not one {@code long} each. A bucket is read as one unaligned word of four
 * fingerprints, or above 16 bits as two words of two.
 */
final class PackedBuckets {
    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final byte[] data;
    private final int bits;
    private final int bytesPerBucket;
    private final long mask;
    // The lowest and the highest bit of each fingerprint in a word.
    private final long lows;
    private final long highs;
    // Where a bucket's second word starts, or 0 if one word holds all four fingerprints.
    private final int secondWord;

    PackedBuckets(int buckets, int bits) {
        this.data = new byte[Math.toIntExact(Sizing.bytesFor(buckets, bits) + Long.BYTES)];
        this.bits = bits;
        this.bytesPerBucket = (int) Sizing.bytesFor(1, bits);
        this.mask = (1L << bits) - 1;
        boolean wide = bits * Sizing.SLOTS > Long.SIZE;
        long pair = 1L | 1L << bits;
        this.lows = wide ? pair : pair | pair << (2 * bits);
        this.highs = lows << (bits - 1);
        this.secondWord = wide ? bytesPerBucket / 2 : 0;
    }

    /** As {@link CuckooTable#matches}. The second word's marks are one bit lower than the first's. */
    long matches(int bucket, long value) {
        int offset = bucket * bytesPerBucket;
        long found = CuckooTable.lanesOf(value, word(offset), lows) & highs;
        return secondWord == 0
                ? found
                : found | (CuckooTable.lanesOf(value, word(offset + secondWord), lows) & highs) >>> 1;
    }

    int slotOf(long matches) {
        long lowest = Long.lowestOneBit(matches);
        int lane = Long.bitCount((lowest - 1) & highs);
        return (lowest & highs) != 0 ? lane : lane + 2;
    }

    long get(int bucket, int slot) {
        return word(offsetOf(bucket, slot)) >>> shiftOf(slot) & mask;
    }

    void set(int bucket, int slot, long fingerprint) {
        int offset = offsetOf(bucket, slot);
        int shift = shiftOf(slot);
        WORD.set(data, offset, (word(offset) & ~(mask << shift)) | fingerprint << shift);
    }

    long firstWord(int bucket) {
        return word(bucket * bytesPerBucket);
    }

    private int offsetOf(int bucket, int slot) {
        return bucket * bytesPerBucket + (slot >> 1) * secondWord;
    }

    private int shiftOf(int slot) {
        return (secondWord == 0 ? slot : slot & 1) * bits;
    }

    private long word(int offset) {
        return (long) WORD.get(data, offset);
    }
}
