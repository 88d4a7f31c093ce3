package io.github.cuckooguard.benchmarks.workload;

import java.util.SplittableRandom;
import java.util.stream.LongStream;

/** Which keys are asked for. */
public enum Traffic {
    ABSENT,
    PRESENT,
    /** Half of each, in an order that no processor can predict. */
    MIXED,
    /** Absent keys, with the n-th most popular asked for about 1/n as often as the first. */
    SKEWED_ABSENT,
    SKEWED_PRESENT;

    /** The lookups in one call of a benchmark. */
    public static final int BATCH = 1000;

    /** Enough keys that neither the branch predictor nor the processor's cache can learn them. */
    public long[] numbers(Rows rows) {
        return indexes(rows).map(rows.shape()::numberAt).toArray();
    }

    /** The keys of {@link #numbers}, as objects of any shape. */
    public Object[] keys(Rows rows) {
        return indexes(rows).mapToObj(rows.shape().keys().at()).toArray();
    }

    private LongStream indexes(Rows rows) {
        SplittableRandom random = new SplittableRandom(1);
        long count = rows.count();
        // More long texts than this would time the fetch of the keys themselves, which a caller has just touched.
        long batches = rows.shape() == Shape.URL ? 16 : count > 1_000_000 ? 1024 : 128;
        return LongStream.range(0, BATCH * batches).map(i -> switch (this) {
            case ABSENT -> count + random.nextLong(1L << 40);
            case PRESENT -> random.nextLong(count);
            case MIXED -> random.nextLong(2 * count);
            case SKEWED_ABSENT -> count + (long) Math.pow(1e9, random.nextDouble());
            case SKEWED_PRESENT -> (long) Math.pow((double) count, random.nextDouble()) - 1;
        });
    }
}
