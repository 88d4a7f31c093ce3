package io.github.cuckooguard.benchmarks;

import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import io.github.cuckooguard.GuardState;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.benchmarks.workload.Contender;
import io.github.cuckooguard.benchmarks.workload.Rows;
import io.github.cuckooguard.benchmarks.workload.Shape;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A million new keys, each written by itself into an empty filter that was sized for them. */
@OperationsPerInvocation(WriteBenchmark.WRITES)
public class WriteBenchmark {
    static final int WRITES = 1_000_000;
    private static final long[] KEYS = new Rows(Shape.LONG, WRITES).numbers();

    /** An empty guard. */
    @State(Scope.Benchmark)
    public static class Empty {
        private KeyGuard<Object> guard;

        @Setup(Level.Invocation)
        public void start() {
            guard = Rows.ready(new Rows(Shape.LONG, 0), to -> to.soleWriter().expectedKeys(WRITES));
        }

        @TearDown(Level.Invocation)
        public void stop() {
            if (guard.status().state() != GuardState.DENYING) {
                throw new IllegalStateException("The guard stood aside: " + guard.status());
            }
            guard.close();
        }
    }

    @Benchmark
    public void guard(Empty empty) {
        for (long key : KEYS) {
            empty.guard.beginWrite(key).close();
        }
    }

    @Benchmark
    public Object guava() {
        BloomFilter<Long> bloom = BloomFilter.create(Funnels.longFunnel(), WRITES, Contender.RATE);
        for (long key : KEYS) {
            bloom.put(key);
        }
        return bloom;
    }
}
