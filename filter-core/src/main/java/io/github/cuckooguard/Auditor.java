package io.github.cuckooguard;

import io.github.cuckooguard.Keys.Kept;
import io.github.cuckooguard.internal.Generation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Checks some denials against the source, with one query a second, to catch a writer that bypasses the guard. */
final class Auditor<K> {
    private static final long INTERVAL = TimeUnit.SECONDS.toNanos(1);
    private static final long STRIKE_MEMORY = TimeUnit.HOURS.toNanos(1);
    private static final int STRIKES = 3;
    private static final int REMEMBERED = 1024;

    private final SourceChecks<K> source;
    private final DenialSample<K> sample;
    private final Ledger ledger;
    private final @Nullable Follower<K> feed;
    private final Controls controls;
    private final Monitor<K> monitor;
    private final Background background;
    private final AtomicReference<@Nullable Kept<K>> suspect = new AtomicReference<>();
    // Stands for the audit in progress, so that one that was given up cannot end its successor.
    private final AtomicReference<@Nullable Object> running = new AtomicReference<>();
    private final AtomicLong audits = new AtomicLong();
    private final Map<Long, Long> auditedAt = new LinkedHashMap<>();
    // The rest belongs to whichever thread has set running.
    private volatile long nextAt;
    private long lastStrikeAt;
    private int strikes;

    Auditor(
            SourceChecks<K> source,
            DenialSample<K> sample,
            Ledger ledger,
            @Nullable Follower<K> feed,
            Controls controls,
            Monitor<K> monitor,
            Background background) {
        this.source = source;
        this.sample = sample;
        this.ledger = ledger;
        this.feed = feed;
        this.controls = controls;
        this.monitor = monitor;
        this.background = background;
        this.nextAt = background.nanoTime();
    }

    /** Puts a key that a loader found at the head of the next audit. */
    void suspect(@Nullable Kept<K> key) {
        suspect.compareAndSet(null, key);
    }

    long audits() {
        return audits.get();
    }

    void tick() {
        if (source.giveUpIfHung()) {
            running.set(null);
        }
        long now = background.nanoTime();
        Object turn = new Object();
        if (now - nextAt < 0 || ledger.gate().generation == null || !running.compareAndSet(null, turn)) {
            return;
        }
        nextAt = now + INTERVAL;
        if (sample.isEmpty() && suspect.get() == null) {
            sample.reopen();
            running.set(null);
            return;
        }
        background.execute(() -> {
            CompletableFuture<?> done = CompletableFuture.completedFuture(null);
            try {
                done = audit(candidates());
            } finally {
                var unused = done.whenComplete((result, failure) -> running.compareAndSet(turn, null));
            }
        });
    }

    // Those that have waited longest come first, so that a few hot absent keys cannot take every turn.
    private List<Kept<K>> candidates() {
        List<Kept<K>> candidates = new ArrayList<>(sample.take());
        sample.reopen();
        synchronized (auditedAt) {
            candidates.sort(Comparator.comparingLong(key -> auditedAt.getOrDefault(key.digest(), -1L)));
        }
        Kept<K> found = suspect.getAndSet(null);
        if (found != null) {
            candidates.add(0, found);
        }
        return candidates;
    }

    private CompletableFuture<?> audit(List<Kept<K>> candidates) {
        Watch watch = new Watch(candidates);
        ledger.watch(watch);
        CompletableFuture<?> done = CompletableFuture.completedFuture(null);
        try {
            Generation generation = ledger.gate().generation;
            List<Kept<K>> existing = generation == null ? List.of() : existingAmongDenied(candidates, generation);
            if (generation != null && !existing.isEmpty()) {
                // A row that is merely new reaches the watch with the next catch-up.
                done = (feed == null ? CompletableFuture.completedFuture(true) : feed.nextCatchUp())
                        .thenAccept(caughtUp -> existing.stream()
                                .filter(key -> caughtUp && ledger.deniedThroughout(watch, generation, key))
                                .findFirst()
                                .ifPresent(this::bypassed));
            }
        } finally {
            done = done.whenComplete((result, failure) -> ledger.unwatch(watch));
        }
        return done;
    }

    private List<Kept<K>> existingAmongDenied(List<Kept<K>> candidates, Generation generation) {
        List<Kept<K>> denied = candidates.stream()
                .filter(key -> !generation.admits(key.digest(), key.exact()))
                .limit(source.batchSize())
                .toList();
        boolean[] exists = denied.isEmpty() ? null : source.containsEach(denied);
        List<Kept<K>> existing = new ArrayList<>();
        for (int i = 0; i < denied.size(); i++) {
            noteTurn(denied.get(i).digest(), exists == null ? audits.get() : audits.incrementAndGet());
            if (exists != null && exists[i]) {
                existing.add(denied.get(i));
            }
        }
        return existing;
    }

    private void noteTurn(long digest, long turn) {
        synchronized (auditedAt) {
            auditedAt.remove(digest);
            auditedAt.put(digest, turn);
            if (auditedAt.size() > REMEMBERED) {
                auditedAt.remove(auditedAt.keySet().iterator().next());
            }
        }
    }

    private void bypassed(Kept<K> key) {
        long now = background.nanoTime();
        strikes = strikes > 0 && now - lastStrikeAt < STRIKE_MEMORY ? strikes + 1 : 1;
        lastStrikeAt = now;
        String problem = "A key exists that it was never told of, so a writer is bypassing it, or the source takes more"
                + " keys as equal than its KeyType does. "
                + (feed == null
                        ? "Put every insert inside beginWrite, or use following(feed) for writers outside this process."
                        : "Check that the feed covers every way that a key is written.");
        if (strikes < STRIKES) {
            ledger.discard(new GuardStatus(GuardState.BYPASSED, problem + " It denies again after a rebuild."));
        } else {
            strikes = 0;
            controls.lockOut(new GuardStatus(
                    GuardState.BYPASSED,
                    problem + " This happened " + STRIKES + " times, so it stays aside until resume() is called."));
        }
        monitor.observe();
        monitor.wrongDenial(key.key());
    }
}
