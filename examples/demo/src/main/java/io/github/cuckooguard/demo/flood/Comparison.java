package io.github.cuckooguard.demo.flood;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.caffeine.GuardedCaffeine;
import io.github.cuckooguard.demo.flood.Report.Run;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Sends one list of lookups through each set-up. The run with no guard decides which keys exist. */
final class Comparison<K> {
    private static final int CACHE_SIZE = 100_000;
    private static final int WARM_UP_QUERIES = 300_000;

    private final Table<K> table;
    private final List<K> lookups;
    private final Progress progress;
    private final List<Run> runs = new ArrayList<>();
    private final BitSet exists = new BitSet();

    // The tally of the run in progress.
    private final AtomicLong queries = new AtomicLong();
    private final Set<K> unanswered = ConcurrentHashMap.newKeySet();
    private long sent;
    private long wasted;
    private long nanos;

    Comparison(Table<K> table, List<K> lookups, Progress progress) {
        this.table = table;
        this.lookups = lookups;
        this.progress = progress;
    }

    Report run(@Nullable Writer<K> writer) throws SQLException, InterruptedException, ExecutionException {
        if (writer != null) {
            // An embedded database shares this JVM, so its first run would pay for compiling it.
            progress.step("Warming up the database");
            for (K key : lookups.subList(0, Math.min(lookups.size(), WARM_UP_QUERIES))) {
                table.hasRow(key);
            }
        }
        progress.step("Sending %,d lookups through bare Caffeine", lookups.size());
        exists.or(replay(bareCache()));
        finish("Bare Caffeine", null);

        progress.step("Sending them through Caffeine with negative caching");
        replay(caffeine().build(key -> load(key) != null));
        finish("Negative caching", null);

        // The guard comes last, so that on a live table it has seen every row that the first run found.
        progress.step("Scanning the table's keys into a guard");
        try (KeyGuard<K> guard = KeyGuard.builder(new CountedSource<>(table.source(), queries))
                .name("demo")
                .soleWriter()
                .settlingTime(Duration.ZERO)
                .minRebuildInterval(Duration.ZERO)
                .jmx(false)
                .build()) {
            long start = System.nanoTime();
            awaitFirstScan(guard);
            Duration scan = Duration.ofNanos(System.nanoTime() - start);

            progress.step("Sending the lookups through the guard");
            replay(guardedCache(guard));
            finish("Cuckoo Guard", guard);

            String churn = runBesideChurn(guard, writer);
            return new Report(runs, exists.cardinality(), scan, churn);
        }
    }

    private void awaitFirstScan(KeyGuard<K> guard) {
        while (!guard.awaitReady(Duration.ofSeconds(1))) {
            if (guard.stats().failedRebuilds() > 0) {
                throw new IllegalStateException(
                        "The guard cannot use this table: " + guard.status().reason());
            }
        }
    }

    private String runBesideChurn(KeyGuard<K> guard, @Nullable Writer<K> writer)
            throws SQLException, InterruptedException, ExecutionException {
        String beside = writer == null ? "rebuilds" : "writes, rebuilds";
        progress.step("Sending them again beside %s", writer == null ? "rebuilds" : "writes and rebuilds");
        int writes;
        try (Churn<K> churn = new Churn<>(guard, writer, unanswered)) {
            do {
                // A new cache for each pass, or hits would spare the guard the question.
                replay(guardedCache(guard));
            } while (writer != null && churn.isRebuilding());
            writes = churn.finish();
        }
        if (writer != null) {
            writer.keys().filter(key -> !guard.mightExist(key)).forEach(unanswered::add);
        }
        finish("  + " + beside, guard);
        return Churn.REBUILDS + " rebuilds"
                + (writer == null ? "" : String.format(Locale.ROOT, " and %,d writes", writes));
    }

    private static Caffeine<Object, Object> caffeine() {
        return Caffeine.newBuilder().maximumSize(CACHE_SIZE);
    }

    @SuppressWarnings("NullAway") // a loader may give null
    private LoadingCache<K, Boolean> bareCache() {
        return caffeine().build(this::load);
    }

    private LoadingCache<K, Boolean> guardedCache(KeyGuard<K> guard) {
        return GuardedCaffeine.wrap(bareCache(), guard);
    }

    /** The loader: true for a row, null for none. */
    private @Nullable Boolean load(K key) throws SQLException {
        queries.incrementAndGet();
        if (table.hasRow(key)) {
            return true;
        }
        wasted++;
        return null;
    }

    /** Returns the positions of the lookups that found a row. */
    private BitSet replay(LoadingCache<K, Boolean> cache) {
        BitSet found = new BitSet(lookups.size());
        long start = System.nanoTime();
        for (int i = 0; i < lookups.size(); i++) {
            if (Boolean.TRUE.equals(cache.get(lookups.get(i)))) {
                found.set(i);
            } else if (exists.get(i)) {
                unanswered.add(lookups.get(i));
            }
            progress.reached(i, lookups.size());
        }
        nanos += System.nanoTime() - start;
        sent += lookups.size();
        return found;
    }

    private void finish(String name, @Nullable KeyGuard<K> guard) throws SQLException {
        int denied = 0;
        for (K key : unanswered) {
            // Someone else may have deleted the row since the first run.
            denied += table.hasRow(key) ? 1 : 0;
        }
        Long memory = guard == null ? null : guard.stats().bytes();
        runs.add(new Run(name, sent, queries.getAndSet(0), wasted, Duration.ofNanos(nanos), memory, denied));
        unanswered.clear();
        sent = 0;
        wasted = 0;
        nanos = 0;
    }
}
