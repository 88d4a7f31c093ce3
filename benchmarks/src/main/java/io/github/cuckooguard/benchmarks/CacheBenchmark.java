package io.github.cuckooguard.benchmarks;

import static io.github.cuckooguard.benchmarks.workload.Traffic.BATCH;

import io.github.cuckooguard.benchmarks.workload.CacheForm;
import io.github.cuckooguard.benchmarks.workload.Cursor;
import io.github.cuckooguard.benchmarks.workload.Front;
import io.github.cuckooguard.benchmarks.workload.Rows;
import io.github.cuckooguard.benchmarks.workload.Shape;
import io.github.cuckooguard.benchmarks.workload.Traffic;
import java.util.Arrays;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A cache's {@code get}, over a million rows. Its loader answers at once, so no time of a database is counted. */
@State(Scope.Benchmark)
@OperationsPerInvocation(BATCH)
public class CacheBenchmark {
    @Param("GUARD")
    public Front front;

    @Param("LOADING")
    public CacheForm form;

    @Param("LONG")
    public Shape shape;

    @Param("ABSENT")
    public Traffic traffic;

    private final LongAdder loads = new LongAdder();
    private Function<Object, @Nullable Object> read;
    private Object[] keys;
    private boolean found;

    @Setup
    public void fill() {
        Rows rows = new Rows(shape, 1_000_000);
        read = front.before(form.open(this::load, front == Front.GUARD ? rows.guard() : null), rows);
        Object[] cached = Arrays.copyOf(Traffic.PRESENT.keys(rows), 16 * BATCH);
        Object[] absent = Traffic.ABSENT.keys(rows);
        keys = traffic == Traffic.PRESENT ? cached : absent;

        found = true;
        expectLoads(cached, 1, cached.length);
        found = false;
        expectLoads(cached, 0, 0);
        if (front == Front.BARE) {
            expectLoads(absent, absent.length, absent.length);
        } else {
            expectLoads(absent, 0, absent.length / 1000);
        }
    }

    private void expectLoads(Object[] asked, int least, int most) {
        loads.reset();
        for (Object key : asked) {
            var unused = read.apply(key);
        }
        if (loads.sum() < least || loads.sum() > most) {
            throw new IllegalStateException(loads + " keys reached the loader, not " + least + " to " + most + ".");
        }
    }

    private @Nullable Object load(Object key) {
        loads.increment();
        return found ? key : null;
    }

    @Benchmark
    public int get(Cursor cursor) {
        return Front.readBatch(read, keys, cursor);
    }
}
