package io.github.cuckooguard;

import io.github.cuckooguard.internal.CuckooTable;
import io.github.cuckooguard.internal.Generation;
import io.github.cuckooguard.internal.Sizing;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The parts of one guard, wired together: their start, upkeep and end, and the reports that span them. */
final class Engine<K> {
    final Settings settings;
    final Keys<K> keys;
    final Ledger ledger;
    final Writes<K> writes;
    final Lookups<K> lookups;
    final LoadOutcomes<K> loads;
    final Controls controls;
    final Monitor<K> monitor;
    final Rebuilder<K> rebuilder;
    final @Nullable Follower<K> feed;
    private final Confirmer<K> confirmer;
    private final Auditor<K> auditor;
    private final Background background;
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile Runnable wake = () -> {};

    Engine(
            Settings settings,
            KeySource<K> source,
            @Nullable KeyFeed<K> log,
            Background background,
            RandomGenerator seeds) {
        this.settings = settings;
        this.background = background;
        keys = new Keys<>(source.keyType(), seeds.nextLong());
        ledger = new Ledger(settings, background);
        controls = new Controls(settings, ledger);
        confirmer = new Confirmer<>(new SourceChecks<>(source, settings, background), ledger, background);
        writes = new Writes<>(keys, ledger, confirmer, log != null && log.deliversEarly());
        feed = log == null ? null : new Follower<>(log, writes, settings, ledger, background);
        monitor = new Monitor<>(settings, ledger, controls, feed, background);
        DenialSample<K> sample = new DenialSample<>(keys, ledger.gate());
        lookups = new Lookups<>(ledger.gate(), feed, sample);
        auditor = new Auditor<>(
                new SourceChecks<>(source, settings, background), sample, ledger, feed, controls, monitor, background);
        loads = new LoadOutcomes<>(keys, ledger.gate(), feed, confirmer, auditor, monitor);
        rebuilder = new Rebuilder<>(settings, source, keys, ledger, confirmer, controls, monitor, background, seeds);
    }

    void start() {
        wake = background.repeat("upkeep", this::tick);
        if (feed != null) {
            feed.start(wake);
        }
    }

    // Never calls the source, the feed or a listener, so it stays on time when they hang.
    private long tick() {
        if (feed != null) {
            feed.tick();
        }
        monitor.tick();
        rebuilder.tick();
        confirmer.tick();
        if (settings.audit()) {
            auditor.tick();
        }
        lookups.tick();
        return Background.TICK;
    }

    CompletableFuture<Void> rebuild() {
        CompletableFuture<Void> request = rebuilder.request();
        wake.run();
        return request;
    }

    /** Changes the controls, and acts on the change at once. */
    void control(Consumer<Controls> change) {
        change.accept(controls);
        monitor.observe();
        rebuilder.refuseIfHeld();
        wake.run();
    }

    /** False if it was closed already. */
    boolean close() {
        if (closed.getAndSet(true)) {
            return false;
        }
        control(Controls::close);
        ledger.close();
        confirmer.close();
        if (feed != null) {
            feed.close();
        }
        background.close();
        return true;
    }

    Explanation explain(K key) {
        long digest = keys.digest(key);
        GuardStatus status = monitor.status();
        return ledger.read(state -> {
            Ledger.Serving serving = state.serving();
            if (serving == null || digest == KeyType.UNKNOWN) {
                var finding = serving == null ? Explanation.Finding.NO_TABLE : Explanation.Finding.UNKNOWN_KEY;
                return new Explanation(true, finding, status, 0, 0, -1, -1);
            }
            CuckooTable table = serving.generation().table();
            long hash = table.hash(digest);
            long fingerprint = table.fingerprint(hash);
            int bucket = table.firstBucket(hash);
            return new Explanation(
                    status.state() != GuardState.DENYING || serving.generation().admits(digest, key),
                    Explanation.Finding.valueOf(
                            serving.generation().find(digest, key).name()),
                    status,
                    serving.number(),
                    fingerprint,
                    bucket,
                    table.otherBucket(bucket, fingerprint));
        });
    }

    GuardStats stats() {
        GuardStatus status = monitor.status();
        Rebuilder.History history = rebuilder.history();
        long denials = lookups.denials();
        long shadowDenials = lookups.shadowDenials();
        return ledger.read(state -> {
            long now = background.nanoTime();
            Ledger.Serving serving = state.serving();
            Generation table = serving == null ? null : serving.generation();
            return new GuardStats(
                    status,
                    serving == null ? 0 : serving.number(),
                    Duration.ofNanos(serving == null ? 0 : now - serving.since()),
                    table == null ? 0 : table.keys(),
                    table == null ? 0 : table.load(),
                    table == null ? 0 : table.overflowKeys(),
                    table == null ? 0 : table.absentKeys(),
                    settings.fingerprintBits(),
                    state.unsettled().bytes() + (table == null ? 0 : table.bytes()),
                    table == null ? 0 : Sizing.falsePositiveRate(settings.fingerprintBits(), table.load()),
                    denials,
                    shadowDenials,
                    loads.falsePositives(),
                    monitor.wrongDenials(),
                    auditor.audits(),
                    history.rebuilds(),
                    history.failures(),
                    Duration.ofNanos(history.lastNanos()),
                    history.lastFailure(),
                    feed == null ? null : Duration.ofNanos(feed.lag()),
                    state.unsettled().openWrites(),
                    Duration.ofNanos(state.unsettled().oldestOpenAge(now)));
        });
    }
}
