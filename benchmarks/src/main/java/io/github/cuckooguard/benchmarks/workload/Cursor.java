package io.github.cuckooguard.benchmarks.workload;

import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** One thread's place in the keys that it asks for. */
@State(Scope.Thread)
public class Cursor {
    private int at;

    /** The start of the next batch, in keys that are a whole number of batches. */
    public int next(int keys) {
        at = (at + Traffic.BATCH) % keys;
        return at;
    }
}
