package io.github.cuckooguard.benchmarks.report;

import static io.github.cuckooguard.benchmarks.report.Table.number;
import static io.github.cuckooguard.benchmarks.report.Table.verdict;

import com.sun.management.ThreadMXBean;
import io.github.cuckooguard.GuardBuilder;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.benchmarks.workload.Contender;
import io.github.cuckooguard.benchmarks.workload.Filter;
import io.github.cuckooguard.benchmarks.workload.Rows;
import io.github.cuckooguard.benchmarks.workload.Shape;
import io.github.cuckooguard.benchmarks.workload.Traffic;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** Heap, false positives and allocation. Heap is all that the JVM holds after a full collection, less what it held. */
final class Footprint {
    private record Heap(double bits, double bitsInRebuild, double falsePositiveRate) {}

    private Footprint() {}

    static Table table() {
        Table table = new Table("Memory", "What", "Guard", "Target");
        double allocated = Stream.of(Shape.values())
                .mapToDouble(Footprint::allocatedByLookup)
                .max()
                .orElseThrow();
        // The audit takes a few copies a second, which is far less than the smallest object for each lookup.
        table.add(
                "Allocation by `mightExist`, worst key type",
                number(allocated) + " bytes",
                verdict("none", allocated < 0.01));
        Heap large = heapOf(10_000_000);
        Heap huge = heapOf(100_000_000);
        table.add("Heap at 10M keys", number(large.bits()) + " bits a key", verdict("18.5", large.bits() <= 18.5));
        double rate = large.falsePositiveRate();
        table.add("False positives at 10M keys", number(100 * rate) + "%", verdict("0.012%", rate <= Contender.RATE));
        addRatio(table, "Heap at the end of a rebuild", large.bitsInRebuild(), large.bits(), Goal.costs(2.5));
        addRatio(table, "Heap at 100M keys", huge.bits(), large.bits(), Goal.costs(1.05));
        return table;
    }

    private static void addRatio(Table table, String what, double bits, double usual, Goal goal) {
        table.add(what, number(bits) + " bits a key, " + goal.result(bits, usual), goal.verdict(bits, usual));
    }

    private static double allocatedByLookup(Shape shape) {
        Rows rows = new Rows(shape, 100_000);
        Object[] keys = Traffic.MIXED.keys(rows);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (KeyGuard<Object> guard = rows.guard()) {
            Arrays.stream(keys).forEach(guard::mightExist);
            int lookups = 2_000_000;
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < lookups; i++) {
                guard.mightExist(keys[i % keys.length]);
            }
            return (double) (threads.getCurrentThreadAllocatedBytes() - before) / lookups;
        }
    }

    private static Heap heapOf(int size) {
        Rows rows = new Rows(Shape.LONG, size);
        AtomicLong afterScan = new AtomicLong();
        KeySource.Scanner<Object> scan = sink -> {
            rows.scan(sink);
            afterScan.set(used());
        };
        long before = used();
        try (var guard = Rows.ready(KeySource.of(rows.keyType(), scan, rows::contains), GuardBuilder::soleWriter)) {
            guard.rebuild().join();
            for (int i = 1; i <= 1000; i++) {
                guard.beginWrite(rows.shape().numberAt(-i)).close();
            }
            double rate = new Filter.Guard(guard).checked(rows).falsePositiveRate(rows, 20_000_000);
            return new Heap(8.0 * (used() - before) / size, 8.0 * (afterScan.get() - before) / size, rate);
        }
    }

    private static long used() {
        // The serial collector leaves dead space in place in all but every fourth full collection.
        long least = Long.MAX_VALUE;
        for (int i = 0; i < 4; i++) {
            ManagementFactory.getMemoryMXBean().gc();
            least = Math.min(
                    least,
                    ManagementFactory.getMemoryPoolMXBeans().stream()
                            .filter(pool -> pool.getCollectionUsage() != null)
                            .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                            .sum());
        }
        return least;
    }
}
