package io.github.cuckooguard;

import io.github.cuckooguard.internal.DigestLog.Chunk;
import io.github.cuckooguard.internal.Generation;
import io.github.cuckooguard.internal.Intake;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** One rebuild: a scan into a new generation and its swap, and another scan if the first shows the size was wrong. */
final class Rebuild<K> {
    /** The ledger dropped the generation being built. No fault of the source: try again. */
    static final class DiscardedException extends CancellationException {
        private static final long serialVersionUID = 1L;

        DiscardedException() {
            super("The guard no longer needs this scan.");
        }
    }

    private record Attempt(Intake intake, Ledger.Building build) {}

    private static final int MAX_SCANS = 3;

    private final KeySource<K> source;
    private final Keys<K> keys;
    private final Ledger ledger;
    private final TableSizer sizer;
    private final Runnable onLateKey;
    private volatile @Nullable Scan<K> scan;
    private volatile @Nullable Exception cancelled;
    // No local variable holds this while the source runs: a scan that never returns must not keep a table alive.
    private volatile @Nullable Attempt attempt;
    private volatile @Nullable Throwable thrownAmongKeys;

    Rebuild(KeySource<K> source, Keys<K> keys, Ledger ledger, TableSizer sizer, Runnable onLateKey) {
        this.source = source;
        this.keys = keys;
        this.ledger = ledger;
        this.sizer = sizer;
        this.onLateKey = onLateKey;
    }

    /** Returns, with the count of keys, once a new generation serves. */
    long run(long predictedKeys) throws Exception {
        long found = predictedKeys;
        for (int scans = 1; scans <= MAX_SCANS; scans++) {
            try {
                // A count that was already too low once means a source that is growing fast.
                begin(
                        scans == 1
                                ? sizer.intakeFor(found)
                                : Intake.into(sizer.allocate(scans == 2 ? found : 2 * found)));
                scan();
                boolean done = swap(attempt(), scans == MAX_SCANS);
                found = attempt().intake().distinct();
                if (done) {
                    return found;
                }
            } finally {
                scan = null;
                dropAttempt();
            }
        }
        throw new IllegalStateException("The source outgrew " + MAX_SCANS + " tables while it was scanned.");
    }

    private void begin(Intake intake) throws Exception {
        throwIfCancelled();
        Ledger.Building build = ledger.beginBuild();
        if (build == null) {
            throw new DiscardedException();
        }
        attempt = new Attempt(intake, build);
        addAll(intake, build.carried());
    }

    private void scan() throws Exception {
        Scan<K> current = new Scan<>(keys, this::take, onLateKey);
        scan = current;
        throwIfCancelled();
        current.run(KeySource.of(keys.type(), sink -> scanSource(current), source::contains));
    }

    private void scanSource(Scan<K> sink) throws Exception {
        try {
            source.scan(sink);
        } catch (Exception | Error e) {
            thrownAmongKeys = sink.progress() > 0 ? e : null;
            throw e;
        }
    }

    private void take(long[] digests, int count) {
        Attempt current = attempt();
        current.intake().addAll(digests, count);
        catchUp(current);
    }

    private boolean swap(Attempt scanned, boolean anySize) {
        Intake intake = scanned.intake();
        if (intake.generation(sizer::allocate) == null) {
            return false;
        }
        // Whatever is journalled after this is added under the lock, so leave little.
        catchUp(scanned);
        Generation next = intake.generation(sizer::allocate);
        return next != null
                && (anySize || !next.isCrowded())
                && ledger.swap(scanned.build(), next)
                && (anySize || !sizer.isOversized(next, intake.distinct()));
    }

    private void catchUp(Attempt current) {
        if (!ledger.isBuilding(current.build())) {
            throw new DiscardedException();
        }
        addAll(current.intake(), ledger.drain(current.build()));
    }

    private Attempt attempt() {
        Attempt current = attempt;
        if (current == null) {
            throw new DiscardedException();
        }
        return current;
    }

    private void dropAttempt() {
        Attempt dropped = attempt;
        attempt = null;
        if (dropped != null) {
            ledger.abandon(dropped.build());
        }
    }

    private static void addAll(Intake intake, List<Chunk> chunks) {
        chunks.forEach(chunk -> intake.addAll(chunk.digests(), chunk.digests().length));
    }

    private void throwIfCancelled() throws Exception {
        Exception cause = cancelled;
        if (cause != null) {
            throw cause;
        }
    }

    /** Makes the rebuild fail, and returns its running scan, if any, for the caller to break off. */
    @Nullable
    Scan<K> cancel(Exception cause) {
        cancelled = cause;
        Scan<K> current = scan;
        if (current != null) {
            current.fail(cause);
        }
        dropAttempt();
        return current;
    }

    /** Whether the source threw this once keys had begun to flow, so that its message may quote one. */
    boolean mayQuoteKey(Throwable failure) {
        return failure == thrownAmongKeys;
    }

    /** Changes as long as the rebuild gets anywhere. */
    long progress() {
        Scan<K> current = scan;
        return current == null ? -1 : current.progress();
    }
}
