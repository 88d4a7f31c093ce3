package io.github.cuckooguard.benchmarks;

import static io.github.cuckooguard.benchmarks.workload.Traffic.BATCH;

import io.github.cuckooguard.benchmarks.containers.Container;
import io.github.cuckooguard.benchmarks.containers.Repository;
import io.github.cuckooguard.benchmarks.workload.Cursor;
import io.github.cuckooguard.benchmarks.workload.Filter;
import io.github.cuckooguard.benchmarks.workload.Front;
import io.github.cuckooguard.benchmarks.workload.Traffic;
import java.util.function.Function;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A call of a bean's lookup method. */
@State(Scope.Benchmark)
@OperationsPerInvocation(BATCH)
public class MethodBenchmark {
    @Param("CDI")
    public Container container;

    @Param("GUARD")
    public Front front;

    @Param("ABSENT")
    public Traffic traffic;

    private Function<Object, Object> read;
    private Object[] keys;

    @Setup
    public void start() {
        Repository repository = container.start(front == Front.GUARD);
        read = key -> repository.find((Long) key);
        keys = traffic.keys(Container.ROWS);
        Filter bean = key -> read.apply(key) != null;
        if (front == Front.GUARD) {
            bean.checked(Container.ROWS);
        } else {
            // The same calls, so that the compiler has seen as much of each.
            bean.falsePositiveRate(Container.ROWS, 500_000);
        }
    }

    @Benchmark
    public int find(Cursor cursor) {
        return Front.readBatch(read, keys, cursor);
    }
}
