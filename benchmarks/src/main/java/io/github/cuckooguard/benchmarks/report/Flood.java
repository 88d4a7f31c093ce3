package io.github.cuckooguard.benchmarks.report;

import static io.github.cuckooguard.benchmarks.report.Table.number;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;

/** Threads that each send 99 lookups of absent keys and then one of a row, as fast as they are answered. */
record Flood(int rows, LongAdder queries) {
    private record Round(double lookupsInSecond, double p99, double queriesInThousand) {}

    private static final int ROUNDS = 5;
    private static final int SECONDS = 2;
    private static final int THREADS = 16;
    private static final int ABSENT_FOR_EACH_ROW = 99;

    /** Floods each of the reads in turn, several times, and shows its median round. */
    Table table(Map<String, Function<Long, Optional<?>>> reads) throws InterruptedException, ExecutionException {
        Map<String, List<Round>> rounds = new LinkedHashMap<>();
        for (int round = 0; round < ROUNDS; round++) {
            for (var read : reads.entrySet()) {
                rounds.computeIfAbsent(read.getKey(), name -> new ArrayList<>()).add(measure(read.getValue()));
            }
        }
        Table table = new Table(
                "A flood on PostgreSQL",
                "In front of the table",
                "Lookups a second",
                "Real lookups, p99",
                "Queries for each 1,000 lookups");
        rounds.forEach((name, own) -> {
            own.sort(Comparator.comparingDouble(Round::lookupsInSecond));
            Round median = own.get(ROUNDS / 2);
            table.add(
                    name,
                    number(median.lookupsInSecond()),
                    Table.time(median.p99()),
                    number(median.queriesInThousand()));
        });
        return table;
    }

    private Round measure(Function<Long, Optional<?>> read) throws InterruptedException, ExecutionException {
        queries.reset();
        List<Long> latencies = run(read);
        double lookups = latencies.size() * (ABSENT_FOR_EACH_ROW + 1.0);
        double p99 = (double) latencies.get(latencies.size() * 99 / 100);
        return new Round(lookups / SECONDS, p99, 1000 * queries.doubleValue() / lookups);
    }

    /** The times of the real lookups, in order of size. */
    private List<Long> run(Function<Long, Optional<?>> read) throws InterruptedException, ExecutionException {
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(SECONDS);
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try {
            Callable<List<Long>> client = () -> send(read, end);
            List<Long> latencies = new ArrayList<>();
            for (Future<List<Long>> own : threads.invokeAll(Collections.nCopies(THREADS, client))) {
                latencies.addAll(own.get());
            }
            Collections.sort(latencies);
            return latencies;
        } finally {
            threads.shutdown();
        }
    }

    private List<Long> send(Function<Long, Optional<?>> read, long end) {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        List<Long> latencies = new ArrayList<>();
        while (System.nanoTime() - end < 0) {
            for (int i = 0; i < ABSENT_FOR_EACH_ROW; i++) {
                expect(false, read.apply(random.nextLong(rows + 1L, 1L << 50)));
            }
            long start = System.nanoTime();
            expect(true, read.apply(random.nextLong(1, rows + 1L)));
            latencies.add(System.nanoTime() - start);
        }
        return latencies;
    }

    private static void expect(boolean exists, Optional<?> answer) {
        if (answer.isPresent() != exists) {
            throw new IllegalStateException(exists ? "A row was denied." : "An absent key was found.");
        }
    }
}
