package io.github.cuckooguard.internal;

/** The arithmetic between keys, buckets, fingerprint width, bytes and false positives. */
public final class Sizing {
    /** Fingerprints in a bucket. */
    public static final int SLOTS = 4;

    /** The load that a new table is sized for. */
    public static final double TARGET_LOAD = 0.90;

    /** The load at which a table asks to be rebuilt. Inserts begin to fail at about 0.97. */
    public static final double CROWDED_LOAD = 0.95;

    /** The largest table, in bytes: one Java array. */
    public static final long MAX_BYTES = Integer.MAX_VALUE - 64;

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

    /** Buckets that hold this many keys at the target load. */
    public static long bucketsFor(long keys) {
        return Math.max(1, (long) Math.ceil(keys / (SLOTS * TARGET_LOAD)));
    }

    /** The size of a table; {@code Long.MAX_VALUE} if a long cannot hold it. */
    public static long bytesFor(long buckets, int bits) {
        int bytesPerBucket = SLOTS * bits / Byte.SIZE;
        return buckets > Long.MAX_VALUE / bytesPerBucket ? Long.MAX_VALUE : buckets * bytesPerBucket;
    }
}
