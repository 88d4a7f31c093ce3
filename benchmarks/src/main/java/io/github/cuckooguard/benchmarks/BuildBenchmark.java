package io.github.cuckooguard.benchmarks;

import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import io.github.cuckooguard.GuardBuilder;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.KeyType;
import io.github.cuckooguard.benchmarks.workload.Contender;
import io.github.cuckooguard.benchmarks.workload.Rows;
import io.github.cuckooguard.benchmarks.workload.Shape;
import java.util.function.Supplier;
import org.fastfilter.cuckoo.Cuckoo16;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** A whole new filter from an array of keys. */
@State(Scope.Benchmark)
public class BuildBenchmark {
    @Param("GUARD")
    public Contender contender;

    @Param("10000000")
    public int size;

    private Supplier<Object> build;

    @Setup
    public void prepare() {
        long[] keys = new Rows(Shape.LONG, size).numbers();
        build = switch (contender) {
            case GUARD -> rebuildOf(keys);
            case CUCKOO_16 -> () -> Cuckoo16.construct(keys);
            case GUAVA -> () -> bloomOf(keys);
            default -> throw new IllegalArgumentException("No build is timed for " + contender + ".");
        };
    }

    @Benchmark
    public Object build() {
        return build.get();
    }

    private static Supplier<Object> rebuildOf(long[] keys) {
        KeySource.Scanner<Long> scan = sink -> {
            for (long key : keys) {
                sink.acceptLong(key);
            }
        };
        KeyGuard<Long> guard = Rows.ready(KeySource.of(KeyType.longs(), scan, key -> false), GuardBuilder::soleWriter);
        return () -> {
            guard.rebuild().join();
            return guard;
        };
    }

    private static BloomFilter<Long> bloomOf(long[] keys) {
        BloomFilter<Long> bloom = BloomFilter.create(Funnels.longFunnel(), keys.length, Contender.RATE);
        for (long key : keys) {
            bloom.put(key);
        }
        return bloom;
    }
}
