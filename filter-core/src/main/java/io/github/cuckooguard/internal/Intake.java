package io.github.cuckooguard.internal;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Turns the digests of one scan into a generation, and counts the distinct ones.
 *
 * <p>A table's size is fixed, and a scan does not say how long it is. So the digests go either straight into a table
 * of a predicted size, or into a bounded buffer from which a table of the right size is filled at the end. If either
 * runs out of room, the intake only counts, and the count sizes the next scan.
 */
public final class Intake {
    // Counts the digests that the generation does not have: 16 KB, for a count within about 0.6%.
    private final UltraLogLog others = UltraLogLog.create(14);
    private final Batch batch = new Batch(Batch.SIZE);
    private final List<long[]> buffer = new ArrayList<>();
    private long bufferRoom;
    private @Nullable Generation generation;
    private long inGeneration;
    private boolean lostKeys;

    private Intake(@Nullable Generation generation, long bufferRoom) {
        this.generation = generation;
        this.bufferRoom = bufferRoom;
    }

    public static Intake into(Generation generation) {
        return new Intake(generation, 0);
    }

    public static Intake buffering(long limit) {
        return new Intake(null, limit);
    }

    public void addAll(long[] digests, int count) {
        if (generation != null && !lostKeys) {
            lostKeys = !generation.addAll(digests, count, batch);
            inGeneration = generation.keys();
        } else if (!lostKeys) {
            buffer.add(Arrays.copyOf(digests, count));
            bufferRoom -= count;
            lostKeys = bufferRoom < 0;
        }
        if (lostKeys) {
            buffer.clear();
        }
        for (int i = 0; (generation == null || lostKeys) && i < count; i++) {
            if (generation == null || !generation.admits(digests[i], null)) {
                others.add(CuckooTable.mix(digests[i]));
            }
        }
    }

    /** An estimate of the distinct digests so far. */
    public long distinct() {
        return inGeneration + Math.round(others.getDistinctCountEstimate());
    }

    /**
     * The generation with every digest so far, or null if there was no room for them. Later digests go into it too.
     *
     * @param allocate makes an empty generation for a count of keys
     */
    public @Nullable Generation generation(LongFunction<Generation> allocate) {
        if (generation == null && !lostKeys) {
            Generation sized = allocate.apply(distinct());
            for (int i = 0; i < buffer.size() && !lostKeys; i++) {
                lostKeys = !sized.addAll(buffer.get(i), buffer.get(i).length, batch);
            }
            buffer.clear();
            if (!lostKeys) {
                generation = sized;
                inGeneration = sized.keys();
                others.reset();
            }
        }
        return lostKeys ? null : generation;
    }
}
