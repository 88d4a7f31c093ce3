package io.github.cuckooguard;

import io.github.cuckooguard.internal.Generation;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Decides when to rebuild, runs one rebuild at a time, and keeps their record. */
final class Rebuilder<K> {
    /** How rebuilds have gone. */
    record History(
            long rebuilds,
            long failures,
            long lastNanos,
            @Nullable String lastFailure) {}

    private enum Trigger {
        REQUEST(0),
        NO_TABLE(0),
        DELETES(1),
        AGE(1),
        // Room for four times the growth seen makes the scans of a growing source logarithmic in its size.
        GROWTH(4);

        final int growthFactor;

        Trigger(int growthFactor) {
            this.growthFactor = growthFactor;
        }
    }

    private static final long SECOND = TimeUnit.SECONDS.toNanos(1);
    private static final long LONGEST_BACKOFF = TimeUnit.MINUTES.toNanos(1);
    private static final long FEWEST_DELETES = 1024;

    private final Settings settings;
    private final KeySource<K> source;
    private final Keys<K> keys;
    private final Ledger ledger;
    private final Confirmer<K> confirmer;
    private final Controls controls;
    private final Monitor<K> monitor;
    private final Background background;
    private final RandomGenerator random;
    private final Log log;

    private List<CompletableFuture<Void>> requests = new ArrayList<>();
    private @Nullable Running running;
    private volatile History history = new History(0, 0, 0, null);
    private int failuresInARow;
    private int stuckScans;
    private long lastGiveUp;
    private long keysAtLastRebuild;
    private long lastEnd;
    private long retryAt;
    private long tooOldAt;

    Rebuilder(
            Settings settings,
            KeySource<K> source,
            Keys<K> keys,
            Ledger ledger,
            Confirmer<K> confirmer,
            Controls controls,
            Monitor<K> monitor,
            Background background,
            RandomGenerator random) {
        this.settings = settings;
        this.source = source;
        this.keys = keys;
        this.ledger = ledger;
        this.confirmer = confirmer;
        this.controls = controls;
        this.monitor = monitor;
        this.background = background;
        this.random = random;
        this.log = new Log(settings.name());
        this.retryAt = background.nanoTime();
        this.tooOldAt = retryAt;
        this.lastEnd = retryAt - settings.minRebuildInterval();
    }

    CompletableFuture<Void> request() {
        CompletableFuture<Void> request = new CompletableFuture<>();
        synchronized (this) {
            requests.add(request);
        }
        refuseIfHeld();
        return request;
    }

    History history() {
        return history;
    }

    void tick() {
        // Failing a request runs its owner's callbacks, which must not hold upkeep up.
        if (controls.held() != null && hasWork()) {
            background.execute(this::refuseIfHeld);
        }
        Running hung = hung();
        if (hung != null) {
            background.execute(() -> giveUp(hung));
        }
        Running started = startIfDue();
        if (started != null) {
            background.execute(() -> run(started));
        }
    }

    /** Fails every request if the guard is closed, off or suspended, since no scan would answer it. */
    void refuseIfHeld() {
        GuardStatus held = controls.held();
        if (held == null) {
            return;
        }
        List<CompletableFuture<Void>> refused;
        Running stopped;
        synchronized (this) {
            refused = takeRequests();
            stopped = running;
            running = null;
        }
        Exception cause = new IllegalStateException("Guard '" + settings.name() + "' cannot rebuild. It is " + held);
        if (stopped != null) {
            refused.addAll(stopped.requests);
            Scan<K> scan = stopped.rebuild.cancel(cause);
            if (scan != null) {
                background.execute(scan::abort);
            }
        }
        refused.forEach(request -> request.completeExceptionally(cause));
    }

    private synchronized boolean hasWork() {
        return running != null || !requests.isEmpty();
    }

    private List<CompletableFuture<Void>> takeRequests() {
        List<CompletableFuture<Void>> taken = requests;
        requests = new ArrayList<>();
        return taken;
    }

    private synchronized @Nullable Running hung() {
        if (running == null || running.stuck) {
            return null;
        }
        long now = background.nanoTime();
        long progress = running.rebuild.progress();
        if (progress != running.progress) {
            running.progress = progress;
            running.progressAt = now;
        }
        if (now - running.progressAt < settings.scanTimeout()) {
            return null;
        }
        running.stuck = true;
        stuckScans++;
        lastGiveUp = now;
        return running;
    }

    // The scan's thread may never return, so the rebuild ends here and now.
    private void giveUp(Running hung) {
        Exception cause = new TimeoutException("The scan gave no key for " + Duration.ofNanos(settings.scanTimeout())
                + ". If the source is only slow, raise scanTimeout.");
        Scan<K> scan = hung.rebuild.cancel(cause);
        if (scan != null) {
            background.execute(scan::abort);
            scan.interrupt();
        }
        failed(hung, cause);
    }

    private synchronized @Nullable Running startIfDue() {
        // Asked first and always: it also moves the commit grace along.
        if (!ledger.canBuild() || running != null) {
            return null;
        }
        long now = background.nanoTime();
        Trigger trigger = requests.isEmpty() ? ledger.read(state -> triggerFor(state, now)) : Trigger.REQUEST;
        if (trigger == null) {
            return null;
        }
        long hint = history.rebuilds() == 0 ? settings.expectedKeys() : 0;
        TableSizer sizer = new TableSizer(
                settings, this::nextSeed, hint, keysAtLastRebuild, ledger.expectedKeys(), trigger.growthFactor);
        Rebuild<K> rebuild = new Rebuild<>(source, keys, ledger, sizer, controls::lockOutForLateScan);
        running = new Running(rebuild, takeRequests(), now);
        return running;
    }

    private synchronized long nextSeed() {
        return random.nextLong();
    }

    private @Nullable Trigger triggerFor(Ledger.State state, long now) {
        Ledger.Serving serving = state.serving();
        GuardState aside = state.whyNotServing().state();
        // Writes of unknown keys can go on for ever, so they earn no hurry.
        boolean urgent = serving == null && aside != GuardState.UNKNOWN_KEY;
        long interval = urgent ? Math.min(SECOND, settings.minRebuildInterval()) : settings.minRebuildInterval();
        boolean sparingThreads =
                stuckScans > 0 && now - lastGiveUp < Watchdog.pause(settings.scanTimeout(), stuckScans);
        if (now - retryAt < 0 || now - lastEnd < interval || sparingThreads) {
            return null;
        }
        if (serving == null) {
            return aside == GuardState.FULL ? Trigger.GROWTH : Trigger.NO_TABLE;
        }
        Generation generation = serving.generation();
        long manyDeletes = Math.min(Math.max(FEWEST_DELETES, generation.keys() / 4), generation.absentLimit());
        if (generation.isCrowded()) {
            return Trigger.GROWTH;
        } else if (confirmer.deletesHoldingSlots() >= manyDeletes) {
            return Trigger.DELETES;
        }
        return now - tooOldAt >= 0 ? Trigger.AGE : null;
    }

    private void run(Running run) {
        try {
            monitor.observe();
            long deletes = confirmer.deletesHoldingSlots();
            long found = run.rebuild.run(ledger.expectedKeys());
            confirmer.forgetDeletes(deletes);
            succeeded(run, found);
        } catch (Rebuild.DiscardedException e) {
            synchronized (this) {
                if (end(run)) {
                    requests.addAll(run.requests);
                }
            }
        } catch (Exception | Error e) {
            failed(run, e);
        } finally {
            synchronized (this) {
                stuckScans -= run.stuck ? 1 : 0;
            }
        }
    }

    /** False if the rebuild was already ended from outside. */
    private boolean end(Running run) {
        if (running != run) {
            return false;
        }
        running = null;
        lastEnd = background.nanoTime();
        return true;
    }

    private void succeeded(Running run, long found) {
        synchronized (this) {
            if (!end(run)) {
                return;
            }
            failuresInARow = 0;
            retryAt = lastEnd;
            keysAtLastRebuild = found;
            tooOldAt = lastEnd + (long) (settings.rebuildEvery() * random.nextDouble(0.9, 1.1));
            history = new History(
                    history.rebuilds() + 1, history.failures(), lastEnd - run.startedAt, history.lastFailure());
        }
        monitor.observe();
        run.requests.forEach(request -> request.complete(null));
    }

    private void failed(Running run, Throwable cause) {
        String reason = run.rebuild.mayQuoteKey(cause)
                ? "The scan broke off with " + Log.describeWithoutKeys(cause)
                : Log.describe(cause);
        boolean tooLarge = cause instanceof TableSizer.TooLargeException;
        boolean first;
        synchronized (this) {
            if (!end(run)) {
                return;
            }
            first = failuresInARow == 0;
            long backoff = Math.min(SECOND << Math.min(failuresInARow++, 10), LONGEST_BACKOFF);
            // Too many keys will be too many next time too, and each try costs a whole scan.
            retryAt = lastEnd + (tooLarge ? Math.min(settings.rebuildEvery(), 30 * backoff) : backoff);
            history = new History(history.rebuilds(), history.failures() + 1, history.lastNanos(), reason);
        }
        ledger.restate(
                tooLarge
                        ? new GuardStatus(GuardState.TOO_LARGE, reason)
                        : new GuardStatus(GuardState.STARTING, "The scan failed, and will be tried again: " + reason));
        log.at(first ? Level.WARNING : Level.DEBUG, "could not rebuild, and will try again: " + reason, null);
        log.trace(cause);
        monitor.observe();
        run.requests.forEach(request -> request.completeExceptionally(cause));
    }

    private final class Running {
        final Rebuild<K> rebuild;
        final List<CompletableFuture<Void>> requests;
        final long startedAt;
        long progress;
        long progressAt;
        boolean stuck;

        Running(Rebuild<K> rebuild, List<CompletableFuture<Void>> requests, long now) {
            this.rebuild = rebuild;
            this.requests = requests;
            this.startedAt = now;
            this.progressAt = now;
        }
    }
}
