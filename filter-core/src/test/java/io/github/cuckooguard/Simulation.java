package io.github.cuckooguard;

import io.github.cuckooguard.SimulatedSource.Row;
import io.github.cuckooguard.internal.Generation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;

/**
 * One seeded life of a guard beside an exact model, on tables so small that keys collide and overflow all the time.
 *
 * <p>It runs on one thread. Whenever the guard calls the source or the feed, or makes a table, further steps run inside
 * that call and play the other threads. After every step, each existing key must be admitted. At the end the faults
 * stop, and the guard must return to denying unaided.
 */
final class Simulation<K> {
    private enum Hearing {
        SOLE_WRITER,
        STRICT_FEED,
        LAGGING_FEED
    }

    private record Lookup<K>(Map<K, Row> due, CompletableFuture<List<K>> admitted) {}

    private static final Duration GRACE = Duration.ofSeconds(3);
    private static final Duration SETTLING = Duration.ofMillis(500);
    private static final Duration MAX_LAG = Duration.ofSeconds(1);
    private static final Duration TIMEOUT = Duration.ofSeconds(20);
    private static final int DEEPEST = 3;

    private final SplittableRandom random;
    private final List<K> keys;
    private final K formless;
    private final Hearing hearing;
    private final SimulatedSource<K> source;
    private final SimulatedWriters<K> writers;
    private final Map<String, Long> seen;
    private final List<Lookup<K>> waiting = new ArrayList<>();

    private ManualBackground background = new ManualBackground();
    private KeyGuard<K> guard;
    private boolean suspended;
    private boolean readingFeed;
    private int depth;
    private int steps;
    // The guard contains what its source throws, so a failure inside a call is carried out by hand.
    private Throwable failure;

    private Simulation(SplittableRandom random, KeyType<K> type, List<K> keys, K formless, Map<String, Long> seen) {
        this.random = random;
        this.keys = keys;
        this.formless = formless;
        this.seen = seen;
        hearing = Hearing.values()[random.nextInt(3)];
        boolean early = hearing != Hearing.SOLE_WRITER && random.nextBoolean();
        source = new SimulatedSource<>(type, keys, early, random, this::meanwhile);
        writers = new SimulatedWriters<>(source, random, GRACE.toNanos());
    }

    /** Runs at least this many steps, and adds to the counts of what happened. */
    static void run(long seed, int steps, Map<String, Long> seen) {
        SplittableRandom random = new SplittableRandom(seed);
        LongStream ids = LongStream.range(0, 4 << random.nextInt(5));
        // "a1" and "A1" are two rows with one digest.
        KeyType<String> folded =
                KeyType.normalized(String.class, KeyType.longs(), key -> Long.valueOf(key.substring(1)));
        Simulation<?> simulation = random.nextBoolean()
                ? new Simulation<Object>(
                        random, cast(KeyType.longs()), List.of(ids.boxed().toArray()), "?", seen)
                : new Simulation<>(
                        random,
                        folded,
                        ids.mapToObj(id -> (id % 2 == 0 ? "a" : "A") + id / 2).toList(),
                        "?",
                        seen);
        try {
            simulation.live(steps);
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError(
                    "Failed at step " + simulation.steps + ". Replay it with -Dsimulation.seed=" + seed, e);
        } finally {
            Thread.interrupted();
        }
    }

    @SuppressWarnings("unchecked")
    private static KeyType<Object> cast(KeyType<?> type) {
        return (KeyType<Object>) type;
    }

    private void live(int length) {
        start();
        while (steps < length) {
            step();
            Thread.interrupted();
            if (failure != null) {
                throw new AssertionError(failure);
            }
        }
        count("steps", steps);
        calmDown();
        stop();
    }

    private void start() {
        source.overstates = random.nextBoolean();
        GuardBuilder<K> builder = KeyGuard.builder(source)
                .name("simulated")
                .jmx(false)
                .audit(!source.overstates)
                .commitGrace(GRACE)
                .settlingTime(SETTLING)
                .scanTimeout(TIMEOUT)
                .feedTimeout(Duration.ofSeconds(1))
                .rebuildEvery(Duration.ofSeconds(5L << random.nextInt(5)))
                .minRebuildInterval(Duration.ofSeconds(random.nextInt(10)));
        switch (hearing) {
            case SOLE_WRITER -> builder.soleWriter();
            case STRICT_FEED -> builder.following(source);
            case LAGGING_FEED -> builder.following(source).maxLag(MAX_LAG);
        }
        var limits =
                new Settings.Limits(random.nextInt(4), 4L << random.nextInt(6), 8L << random.nextInt(9), this::table);
        guard = builder.start(builder.settings(limits), background, random.split());
    }

    private Generation table(int buckets, int bits, long seed) {
        if (!source.faulty) {
            return new Generation(buckets, 32, seed);
        }
        meanwhile();
        if (random.nextInt(50) == 0) {
            throw new OutOfMemoryError();
        }
        return new Generation(buckets, 2 << random.nextInt(3), seed, random.nextInt(12), random.nextInt(1, 16));
    }

    private void stop() {
        GuardStats stats = guard.stats();
        count("denials audited", stats.audits());
        count("rebuilds", stats.rebuilds());
        count("failed rebuilds", stats.failedRebuilds());
        guard.close();
        finishLookups(waiting.size());
    }

    private void meanwhile() {
        if (source.faulty && depth < DEEPEST) {
            depth++;
            try {
                for (int left = random.nextInt(16) == 0 ? 30 >> depth : random.nextInt(3); left > 0; left--) {
                    step();
                }
            } catch (RuntimeException | AssertionError e) {
                failure = failure == null ? e : failure;
            }
            depth--;
        }
    }

    private void step() {
        steps++;
        int choice = random.nextInt(1000);
        if (choice < 130) {
            writers.begin(guard, hearing != Hearing.SOLE_WRITER || suspended, formless);
        } else if (choice < 290) {
            writers.advance(background.nanoTime());
        } else if (choice < 440) {
            deleteOrPretend();
        } else if (choice < 470) {
            guard.recordLoad(source.anyKey(), random.nextInt(4) == 0);
        } else if (choice < 600) {
            pass(Duration.ofMillis(choice == 470 ? 25_000 : choice < 476 ? 3000 : random.nextInt(400)));
        } else if (choice < 720) {
            background.step("upkeep");
        } else if (choice < 880) {
            background.runOrPutOffTask(random.nextInt(4) > 0);
        } else if (choice < 980) {
            readFeed();
        } else if (choice < 990) {
            var unused = guard.rebuild();
        } else {
            control();
        }
        check();
    }

    private void deleteOrPretend() {
        K key = source.anyKey();
        if (random.nextInt(4) > 0 && source.rows.remove(key) != null) {
            source.log(key, false);
        }
        if (random.nextInt(4) > 0) {
            guard.deleted(key);
        }
    }

    private void control() {
        int choice = random.nextInt(20);
        if (suspended) {
            resume();
        } else if (choice == 0) {
            suspended = true;
            guard.suspend();
        } else if (choice == 1) {
            suspended = true;
            guard.setMode(GuardMode.OFF);
        } else if (choice == 2 && depth == 0) {
            restart();
        }
    }

    private void resume() {
        suspended = false;
        limitUnheard();
        guard.resume();
        guard.setMode(GuardMode.DENY);
    }

    private void limitUnheard() {
        if (hearing == Hearing.SOLE_WRITER) {
            writers.limitUnheard(background.nanoTime() + SETTLING.toNanos());
        }
    }

    private void restart() {
        stop();
        writers.orphan();
        limitUnheard();
        ManualBackground next = new ManualBackground();
        next.jump(Duration.ofNanos(background.nanoTime() - next.nanoTime()));
        background = next;
        start();
        count("restarts", 1);
    }

    /** Moves the clock. A transaction that is about to run out of time ends at its last moment, after a tick. */
    private void pass(Duration time) {
        long until = background.nanoTime() + time.toNanos();
        for (Long due = writers.firstDeadline(until); due != null; due = writers.firstDeadline(until)) {
            background.jump(Duration.ofNanos(Math.max(0, due - 1 - background.nanoTime())));
            background.step("upkeep");
            writers.endBefore(due);
        }
        background.jump(Duration.ofNanos(until - background.nanoTime()));
    }

    private void readFeed() {
        if (readingFeed) {
            return;
        }
        readingFeed = true;
        int earlier = waiting.size();
        if (hearing == Hearing.STRICT_FEED) {
            // The pause between two catch-ups.
            pass(Duration.ofMillis(2));
        }
        background.step("feed");
        finishLookups(earlier);
        readingFeed = false;
    }

    private void check() {
        GuardStats stats = guard.stats();
        if (stats.status().state() == GuardState.BYPASSED) {
            throw new AssertionError("The audit blamed a writer that kept to the rules.");
        }
        count("steps in state " + stats.status().state(), 1);
        count("steps with keys in overflow", stats.overflowKeys() > 0 ? 1 : 0);
        count("steps with keys confirmed absent", stats.confirmedAbsentKeys() > 0 ? 1 : 0);
        Map<K, Row> due = new LinkedHashMap<>(source.rows);
        if (hearing == Hearing.STRICT_FEED) {
            // Not after every step, or the feed would never be behind.
            if (random.nextInt(4) == 0) {
                lookUpWithFeed(due);
            }
            return;
        }
        // Any key, so that the audit has denials to check.
        count("keys denied", guard.mightExist(source.anyKey()) ? 0 : 1);
        long now = background.nanoTime();
        if (hearing == Hearing.LAGGING_FEED) {
            due.values().removeIf(row -> !row.declared && now - row.committedAt < MAX_LAG.toNanos());
        }
        verify(
                due,
                random.nextBoolean()
                        ? guard.candidates(due.keySet())
                        : due.keySet().stream().filter(guard::mightExist).toList());
    }

    private void lookUpWithFeed(Map<K, Row> due) {
        // The catch-up runs as soon as the lookup asks for it, unless one is under way.
        background.onWake = role -> {
            background.onWake = other -> {};
            readFeed();
        };
        K key = source.anyKey();
        boolean single = random.nextBoolean();
        due.keySet().removeIf(other -> single && !other.equals(key));
        CompletableFuture<List<K>> admitted = single
                ? guard.mightExistAsync(key).thenApply(maybe -> maybe ? List.of(key) : List.of())
                : guard.candidatesAsync(due.keySet());
        background.onWake = role -> {};
        if (admitted.isDone()) {
            verify(due, admitted.join());
        } else {
            waiting.add(new Lookup<>(due, admitted));
        }
    }

    private void finishLookups(int count) {
        for (int i = 0; i < count; i++) {
            Lookup<K> lookup = waiting.remove(0);
            verify(lookup.due(), lookup.admitted().join());
            count("lookups that waited for a later catch-up", 1);
        }
    }

    /** Each row that was there from the lookup's start to its end must have been admitted. */
    private void verify(Map<K, Row> due, List<K> admitted) {
        count("existing keys looked up", due.size());
        if (admitted.size() < due.size()) {
            due.forEach((key, row) -> {
                if (source.rows.get(key) == row && !admitted.contains(key)) {
                    throw new AssertionError(hearing + " denied " + key + ", which exists. " + guard.explain(key));
                }
            });
        }
    }

    private void calmDown() {
        source.faulty = false;
        writers.endAll(background.nanoTime());
        resume();
        // Longer than the grace, and than the longest wait after a table that the heap could not hold.
        for (int i = 0; i < 8 || guard.status().state() != GuardState.DENYING; i++) {
            if (i == 200) {
                throw new AssertionError("A quiet guard stays aside: " + guard.status());
            }
            quietSecond();
        }
        CompletableFuture<Void> rebuild = guard.rebuild();
        quietSecond();
        CompletableFuture<List<K>> admitted = guard.candidatesAsync(keys);
        readFeed();
        // In a table of 32 bits, only a key that shares its digest with a row is a false positive.
        long distinct = guard.stats().keys();
        if (!rebuild.isDone()
                || !admitted.join().containsAll(source.rows.keySet())
                || distinct > source.rows.size()
                || admitted.join().size() > 2 * distinct
                || guard.stats().openWrites() > 0) {
            throw new AssertionError("A quiet guard admits " + admitted.join() + " of " + source.rows.keySet());
        }
    }

    private void quietSecond() {
        pass(Duration.ofSeconds(1));
        readFeed();
        background.step("upkeep");
        background.runTasks();
    }

    private void count(String what, long times) {
        seen.merge(what, times, Long::sum);
    }
}
