package io.github.cuckooguard.benchmarks;

import static io.github.cuckooguard.benchmarks.workload.Traffic.BATCH;

import io.github.cuckooguard.benchmarks.workload.Company;
import io.github.cuckooguard.benchmarks.workload.Contender;
import io.github.cuckooguard.benchmarks.workload.Cursor;
import io.github.cuckooguard.benchmarks.workload.Filter;
import io.github.cuckooguard.benchmarks.workload.Rows;
import io.github.cuckooguard.benchmarks.workload.Shape;
import io.github.cuckooguard.benchmarks.workload.Traffic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** {@code mightExist} and {@code candidates}, for each key. A rival answers a batch with a loop. */
@State(Scope.Benchmark)
@OperationsPerInvocation(BATCH)
public class LookupBenchmark {
    @Param("GUARD")
    public Contender contender;

    @Param("LONG")
    public Shape shape;

    @Param("100000")
    public int size;

    @Param("ABSENT")
    public Traffic traffic;

    @Param("NONE")
    public Company company;

    private Rows rows;
    private Filter filter;
    private long[] numbers;
    private Object[] keys;

    @Setup
    public void fill() {
        rows = new Rows(shape, size);
        filter = company == Company.NONE ? contender.of(rows) : new Filter.Guard(company.guard(rows));
        numbers = traffic.numbers(rows);
        keys = traffic.keys(rows);
    }

    /** A guard that had stood aside would have been fast for the wrong reason. */
    @TearDown
    public void stillDenies() {
        filter.checked(rows);
    }

    @Benchmark
    public int number(Cursor cursor) {
        Filter asked = filter;
        long[] all = numbers;
        int admitted = 0;
        for (int i = cursor.next(all.length), end = i + BATCH; i < end; i++) {
            admitted += asked.mightExist(all[i]) ? 1 : 0;
        }
        return admitted;
    }

    @Benchmark
    public int object(Cursor cursor) {
        Filter asked = filter;
        Object[] all = keys;
        int admitted = 0;
        for (int i = cursor.next(all.length), end = i + BATCH; i < end; i++) {
            admitted += asked.mightExist(all[i]) ? 1 : 0;
        }
        return admitted;
    }

    @Benchmark
    public long[] array(Cursor cursor) {
        int from = cursor.next(numbers.length);
        long[] batch = Arrays.copyOfRange(numbers, from, from + BATCH);
        if (filter instanceof Filter.Guard ours) {
            return ours.guard().candidates(batch);
        }
        Filter asked = filter;
        int admitted = 0;
        for (long key : batch) {
            if (asked.mightExist(key)) {
                batch[admitted++] = key;
            }
        }
        return Arrays.copyOf(batch, admitted);
    }

    @Benchmark
    public List<Object> list(Cursor cursor) {
        int from = cursor.next(keys.length);
        List<Object> batch = Arrays.asList(Arrays.copyOfRange(keys, from, from + BATCH));
        if (filter instanceof Filter.Guard ours) {
            return ours.guard().candidates(batch);
        }
        Filter asked = filter;
        List<Object> admitted = new ArrayList<>();
        for (Object key : batch) {
            if (asked.mightExist(key)) {
                admitted.add(key);
            }
        }
        return admitted;
    }
}
