package io.github.cuckooguard.benchmarks.workload;

import static io.github.cuckooguard.benchmarks.workload.Traffic.BATCH;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What stands in front of a cache. */
public enum Front {
    BARE,
    GUARD,
    GUAVA;

    /** The read of a cache, bare or with Guava's Bloom filter in front. */
    public <V> Function<Object, @Nullable V> before(Function<Object, @Nullable V> read, Rows rows) {
        if (this != GUAVA) {
            return read;
        }
        Filter bloom = Contender.GUAVA.of(rows);
        return key -> bloom.mightExist(key) ? read.apply(key) : null;
    }

    /** Reads one batch of the keys, and counts the answers. */
    public static int readBatch(Function<Object, ? extends @Nullable Object> read, Object[] keys, Cursor cursor) {
        int answered = 0;
        for (int i = cursor.next(keys.length), end = i + BATCH; i < end; i++) {
            answered += read.apply(keys[i]) == null ? 0 : 1;
        }
        return answered;
    }
}
