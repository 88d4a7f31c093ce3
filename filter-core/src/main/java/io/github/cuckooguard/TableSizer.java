package io.github.cuckooguard;

import io.github.cuckooguard.internal.Generation;
import io.github.cuckooguard.internal.Intake;
import io.github.cuckooguard.internal.Sizing;
import java.util.function.LongSupplier;

/** Decides how large the table of one rebuild is, and keeps it within the memory limit. */
final class TableSizer {
    /** The table does not fit in the memory that the guard may use. */
    static final class TooLargeException extends IllegalStateException {
        private static final long serialVersionUID = 1L;

        TooLargeException(String message) {
            super(message);
        }
    }

    // Up to here a scan is buffered even when its size can be predicted, since that never needs a second one.
    private static final long SMALL = 1 << 17;
    private static final double OVERSIZED = 1.25;

    private final Settings settings;
    private final LongSupplier seeds;
    private final long leastKeys;
    private final long keysAtLastRebuild;
    private final int growthFactor;

    /**
     * @param leastKeys the user's hint, for a first table
     * @param growthFactor how many times the growth since the last rebuild to leave room for, up to double the keys
     */
    TableSizer(Settings settings, LongSupplier seeds, long leastKeys, long keysAtLastRebuild, int growthFactor) {
        this.settings = settings;
        this.seeds = seeds;
        this.leastKeys = fits(leastKeys) ? leastKeys : 0;
        this.keysAtLastRebuild = keysAtLastRebuild;
        this.growthFactor = growthFactor;
    }

    /** The intake for a first scan that may find about this many keys. */
    Intake intakeFor(long predictedKeys) {
        long keys = Math.max(predictedKeys, leastKeys);
        return keys > SMALL && fits(keys)
                ? Intake.into(allocate(keys))
                : Intake.buffering(settings.limits().bufferedKeys());
    }

    Generation allocate(long keys) {
        long buckets = bucketsFor(keys);
        if (!fits(keys)) {
            throw new TooLargeException(needs(keys) + ", and the limit is " + limit() + " bytes. Raise "
                    + (limit() == Sizing.MAX_BYTES
                            ? "falsePositiveRate, or split the keys among guards."
                            : "maxMemory (by default a quarter of the heap) or falsePositiveRate."));
        }
        try {
            return settings.limits().generations().create((int) buckets, settings.fingerprintBits(), seeds.getAsLong());
        } catch (OutOfMemoryError e) {
            throw new TooLargeException(needs(keys) + ", which the heap lacks. Raise -Xmx or falsePositiveRate.");
        }
    }

    /** Whether another scan would save enough memory to be worth it. */
    boolean isOversized(Generation generation, long keys) {
        return generation.table().buckets() > OVERSIZED * bucketsFor(keys);
    }

    private long bucketsFor(long keys) {
        long growth = Math.min(keys, growthFactor * Math.max(0, keys - keysAtLastRebuild));
        long wanted =
                Math.max(leastKeys, keys + Math.max(growth, settings.limits().spareKeys()));
        return Math.min(Sizing.bucketsFor(wanted), limit() / Sizing.bytesFor(1, settings.fingerprintBits()));
    }

    private boolean fits(long keys) {
        return bytesFor(keys) <= limit();
    }

    private long bytesFor(long keys) {
        return Sizing.bytesFor(Sizing.bucketsFor(keys), settings.fingerprintBits());
    }

    private long limit() {
        return Math.min(settings.maxMemory(), Sizing.MAX_BYTES);
    }

    private String needs(long keys) {
        return "About " + keys + " keys need a table of " + bytesFor(keys) + " bytes";
    }
}
