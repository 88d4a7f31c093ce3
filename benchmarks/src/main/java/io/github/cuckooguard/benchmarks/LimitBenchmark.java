package io.github.cuckooguard.benchmarks;

import static io.github.cuckooguard.benchmarks.workload.Traffic.BATCH;

import io.github.cuckooguard.benchmarks.workload.Cursor;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The machine's limits: work that any filter, or any check of a feed's lag, must do for each key. */
@State(Scope.Benchmark)
@OperationsPerInvocation(BATCH)
public class LimitBenchmark {
    @Param("10000000")
    public int size;

    private long[] table;
    private int[] places;

    @Setup
    public void fill() {
        SplittableRandom random = new SplittableRandom(1);
        table = random.longs((long) (size / 3.6)).toArray();
        places = random.ints(1024L * BATCH, 0, table.length).toArray();
    }

    /** One random read of a table as large as the guard's, with as many reads in flight as the processor allows. */
    @Benchmark
    public long read(Cursor cursor) {
        long sum = 0;
        for (int i = cursor.next(places.length), end = i + BATCH; i < end; i++) {
            sum += table[places[i]];
        }
        return sum;
    }

    @Benchmark
    @OperationsPerInvocation(1)
    public long clock() {
        return System.nanoTime();
    }
}
