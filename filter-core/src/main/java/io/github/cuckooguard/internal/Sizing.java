package io.github.cuckooguard.internal;

/** The arithmetic between keys, buckets, fingerprint width, bytes and false positives. */
public final class Sizing {
    /** Fingerprints in a bucket. */
    public static final int SLOTS = 4;

    /** The load that a new table is sized for. */
    public static final double TARGET_LOAD = 0.90;

    /** The load at which a table asks to be rebuilt. Inserts begin to fail at about this load. */
    public static final double CROWDED_LOAD = 0.95;

    /** The largest table, in bytes: one Java array. */
    public static final long MAX_BYTES = Integer.MAX_VALUE - 64;

    /** The buckets among which a fingerprint moves. Smaller blocks fill unevenly, and larger ones span more pages. */
    static final int BLOCK = 2048;

    // A word of a bucket must start on a byte: four lanes up to 16 bits, two lanes above.
    private static final int[] WIDTHS = {8, 10, 12, 14, 16, 20, 24, 28, 32};
    private static final double FULLEST_LOAD = 0.98;

    private Sizing() {}

    /** The narrowest fingerprint that meets the rate even in a full table, or 0 if none does. */
    public static int bitsFor(double falsePositiveRate) {
        for (int bits : WIDTHS) {
            if (falsePositiveRate(bits, FULLEST_LOAD) <= falsePositiveRate) {
                return bits;
            }
        }
        return 0;
    }

    /** The chance that an absent key matches a fingerprint in one of its two buckets. It errs high. */
    public static double falsePositiveRate(int bits, double load) {
        return 2 * SLOTS * load / ((1L << bits) - 1);
    }

    /** Buckets that hold this many keys at the target load: whole blocks, or a power of two below one block. */
    public static long bucketsFor(long keys) {
        long least = Math.max(1, (long) Math.ceil(keys / (SLOTS * TARGET_LOAD)));
        return least < BLOCK ? Long.highestOneBit(2 * least - 1) : (least + BLOCK - 1) & -BLOCK;
    }

    /** The most buckets, of the counts that {@link #bucketsFor} gives, in this many bytes. */
    public static long bucketsWithin(long bytes, int bits) {
        long most = bytes / bytesFor(1, bits);
        return most < BLOCK ? Long.highestOneBit(most) : most & -BLOCK;
    }

    /** The size of a table; {@code Long.MAX_VALUE} if a long cannot hold it. */
    public static long bytesFor(long buckets, int bits) {
        int bytesPerBucket = SLOTS * bits / Byte.SIZE;
        return buckets > Long.MAX_VALUE / bytesPerBucket ? Long.MAX_VALUE : buckets * bytesPerBucket;
    }
}
