package io.github.cuckooguard;

import io.github.cuckooguard.ChurningTable.Health;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.LongAdder;
import java.util.logging.LogManager;

/**
 * A sole writer's guard of text keys and a feed's guard of numbers, on real threads, under churn and a flood, while
 * their sources come and go. Its arguments are the number of rounds and the milliseconds in a thirtieth of one.
 */
final class Soak<K> {
    private static final LongAdder WRITES = new LongAdder();
    private static final LongAdder EXISTING = new LongAdder();
    private static volatile boolean over;

    private final ChurningTable<K> table;
    private final boolean sole;
    private final KeyGuard<K> guard;

    private Soak(ChurningTable<K> table, boolean sole, Duration beat) {
        this.table = table;
        this.sole = sole;
        GuardBuilder<K> builder = KeyGuard.builder(table)
                .commitGrace(beat.multipliedBy(3))
                .rebuildEvery(beat.multipliedBy(10))
                .minRebuildInterval(beat.multipliedBy(2))
                .settlingTime(beat)
                .scanTimeout(Duration.ofSeconds(2));
        guard = (sole ? builder.soleWriter() : builder.following(table)).build();
    }

    public static void main(String[] arguments) throws Exception {
        int rounds = Integer.parseInt(arguments[0]);
        Duration beat = Duration.ofMillis(Long.parseLong(arguments[1]));
        LogManager.getLogManager().reset();
        List<Soak<?>> soaks = List.of(
                new Soak<>(
                        new ChurningTable<>(
                                KeyType.strings(), id -> "row" + id, key -> Long.parseLong(key.substring(3))),
                        true,
                        beat),
                new Soak<>(new ChurningTable<>(KeyType.longs(), id -> id, key -> key), false, beat));
        ExecutorService pool = Executors.newCachedThreadPool();
        List<Future<?>> users = new ArrayList<>();
        for (Soak<?> soak : soaks) {
            soak.awaitDenying();
            for (Callable<?> user : List.<Callable<?>>of(soak::churn, soak::flood, soak::flood)) {
                users.add(pool.submit(user));
            }
        }
        pool.shutdown();
        try {
            List<Long> heap = new ArrayList<>();
            long mostThreads = 0;
            for (int round = 0; round < rounds; round++) {
                for (Soak<?> soak : soaks) {
                    soak.table.health = round % 2 == 0 ? Health.REFUSING : Health.HANGING;
                    var unused = soak.guard.rebuild();
                }
                Thread.sleep(beat.multipliedBy(5).toMillis());
                mostThreads = Math.max(mostThreads, guardThreads());
                soaks.forEach(soak -> soak.table.health = Health.UP);
                Thread.sleep(beat.multipliedBy(25).toMillis());
                soaks.forEach(Soak::awaitDenying);
                System.gc();
                heap.add(
                        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 10);
            }
            System.out.println("Live heap after each round, KB: " + heap);
            System.out.println("Most threads of the two guards: " + mostThreads);
            int third = rounds / 3;
            require(
                    third == 0
                            || Collections.max(heap.subList(rounds - third, rounds))
                                    < Collections.max(heap.subList(0, third)) + 2048,
                    "The heap grew.");
        } finally {
            over = true;
        }
        for (Future<?> user : users) {
            user.get();
        }
        soaks.forEach(Soak::finish);
        require(guardThreads() == 0, "A thread outlived close().");
        System.out.printf(
                "Rows replaced: %,d. Existing keys looked up: %,d. None denied.%n", WRITES.sum(), EXISTING.sum());
    }

    private Void churn() throws InterruptedException {
        SplittableRandom random = new SplittableRandom(1);
        while (!over) {
            for (int i = 0; i < 40; i++) {
                int slot = random.nextInt(ChurningTable.SLOTS);
                long old = table.idIn(slot);
                long id = old + ChurningTable.SLOTS;
                if (sole) {
                    try (var write = guard.beginWrite(table.key(id))) {
                        table.replace(id);
                    }
                    guard.deleted(table.key(old));
                } else {
                    table.replace(id);
                }
                WRITES.increment();
                if (sole || i == 0) {
                    lookUp(slot);
                }
            }
            Thread.sleep(20);
        }
        return null;
    }

    private Void flood() throws InterruptedException {
        SplittableRandom random = new SplittableRandom();
        while (!over) {
            List<K> absent =
                    random.longs(500, Long.MIN_VALUE, 0).mapToObj(table::key).toList();
            guard.candidates(absent).forEach(key -> guard.recordLoad(key, false));
            random.ints(200, 0, ChurningTable.SLOTS).forEach(this::lookUp);
            Thread.sleep(20);
        }
        return null;
    }

    private void lookUp(int slot) {
        long id = table.idIn(slot);
        require(guard.mightExist(table.key(id)) || table.idIn(slot) != id, "An existing key was denied.");
        EXISTING.increment();
    }

    private void awaitDenying() {
        require(guard.awaitReady(Duration.ofMinutes(2)), "It does not return to denying.");
    }

    private void finish() {
        GuardStats stats = guard.stats();
        guard.close();
        System.out.printf(
                "%s: %,d denials, %d rebuilds, %d failed, %d audits%n",
                sole ? "Sole writer" : "Feed",
                stats.denials(),
                stats.rebuilds(),
                stats.failedRebuilds(),
                stats.audits());
        require(stats.wrongDenials() == 0, "The audit blamed a writer that kept to the rules.");
    }

    private static long guardThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("cuckoo-guard-"))
                .count();
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new AssertionError(otherwise);
        }
    }
}
