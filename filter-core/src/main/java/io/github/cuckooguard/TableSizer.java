package io.github.cuckooguard;

import io.github.cuckooguard.internal.Generation;
import io.github.cuckooguard.internal.Intake;
import io.github.cuckooguard.internal.Sizing;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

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
    private final long keysHeld;
    private final int growthFactor;

    /**
     * @param leastKeys the user's hint, for a first table
     * @param keysHeld the keys in the old table; a deleted one that still has its slot counts as growth too
     * @param growthFactor how many times the growth since the last rebuild to leave room for, up to double the keys
     */
    TableSizer(
            Settings settings,
            LongSupplier seeds,
            long leastKeys,
            long keysAtLastRebuild,
            long keysHeld,
            int growthFactor) {
        this.settings = settings;
        this.seeds = seeds;
        this.leastKeys = fits(leastKeys) ? leastKeys : 0;
        this.keysAtLastRebuild = keysAtLastRebuild;
        this.keysHeld = keysHeld;
        this.growthFactor = growthFactor;
    }

    /** The intake for a first scan that may find about this many keys. */
    Intake intakeFor(long predictedKeys) {
        long keys = Math.max(predictedKeys, leastKeys);
        // A prediction may be far too high, so only a count can show that the source is too large.
        Generation predicted = keys > SMALL && fits(keys) ? create(keys) : null;
        return predicted != null
                ? Intake.into(predicted)
                : Intake.buffering(settings.limits().bufferedKeys());
    }

    Generation allocate(long keys) {
        if (!fits(keys)) {
            throw new TooLargeException(needs(keys) + ", and the limit is " + limit() + " bytes. Raise "
                    + (limit() == Sizing.MAX_BYTES
                            ? "falsePositiveRate, or split the keys among guards."
                            : "maxMemory (by default a quarter of the heap) or falsePositiveRate."));
        }
        Generation generation = create(keys);
        if (generation == null) {
            throw new TooLargeException(needs(keys) + ", which the heap lacks. Raise -Xmx or falsePositiveRate.");
        }
        return generation;
    }

    /** A table with room for the hint and for growth, or else for these keys alone. Null if the heap has neither. */
    private @Nullable Generation create(long keys) {
        long roomy = bucketsFor(keys);
        long bare = Math.min(roomy, Sizing.bucketsFor(keys + settings.limits().spareKeys()));
        long room = Heap.roomFor(Sizing.bytesFor(roomy, settings.fingerprintBits()));
        Generation generation = create(roomy, room);
        return generation != null || bare == roomy ? generation : create(bare, room);
    }

    private @Nullable Generation create(long buckets, long room) {
        int bits = settings.fingerprintBits();
        try {
            return Sizing.bytesFor(buckets, bits) > room
                    ? null
                    : settings.limits().generations().create((int) buckets, bits, seeds.getAsLong());
        } catch (OutOfMemoryError e) {
            // The room was in pieces, or something else took it first.
            return null;
        }
    }

    /** Whether another scan would save enough memory to be worth it. */
    boolean isOversized(Generation generation, long keys) {
        return generation.table().buckets() > OVERSIZED * bucketsFor(keys);
    }

    private long bucketsFor(long keys) {
        long growth = Math.min(keys, growthFactor * Math.max(0, Math.max(keys, keysHeld) - keysAtLastRebuild));
        long wanted =
                Math.max(leastKeys, keys + Math.max(growth, settings.limits().spareKeys()));
        return Math.min(Sizing.bucketsFor(wanted), Sizing.bucketsWithin(limit(), settings.fingerprintBits()));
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
