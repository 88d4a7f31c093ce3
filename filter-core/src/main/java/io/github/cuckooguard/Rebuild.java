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

    private static final int MAX_SCANS = 3;

    private final KeySource<K> source;
    private final Keys<K> keys;
    private final Ledger ledger;
    private final TableSizer sizer;
    private final Runnable onLateKey;
    private volatile @Nullable Scan<K> scan;
    private volatile @Nullable Exception cancelled;

    Rebuild(KeySource<K> source, Keys<K> keys, Ledger ledger, TableSizer sizer, Runnable onLateKey) {
        this.source = source;
        this.keys = keys;
        this.ledger = ledger;
        this.sizer = sizer;
        this.onLateKey = onLateKey;
    }

    /** Returns, with the count of keys, once a new generation serves. */
    long run(long predictedKeys) throws Exception {
        Intake intake = sizer.intakeFor(predictedKeys);
        for (int scans = 1; ; scans++) {
            boolean last = scans == MAX_SCANS;
            boolean done = scanAndSwap(intake, last);
            long found = intake.distinct();
            if (done) {
                return found;
            } else if (last) {
                throw new IllegalStateException("The source outgrew " + MAX_SCANS + " tables while it was scanned.");
            }
            // A count that was already too low once means a source that is growing fast.
            intake = Intake.into(sizer.allocate(scans == 1 ? found : 2 * found));
        }
    }

    private boolean scanAndSwap(Intake intake, boolean anySize) throws Exception {
        Ledger.Building build = ledger.beginBuild();
        if (build == null) {
            throw new DiscardedException();
        }
        try {
            addAll(intake, build.carried());
            Scan<K> current = new Scan<>(
                    keys,
                    (digests, count) -> {
                        intake.addAll(digests, count);
                        catchUp(intake, build);
                    },
                    onLateKey);
            scan = current;
            throwIfCancelled();
            current.run(source);
            if (intake.generation(sizer::allocate) == null) {
                return false;
            }
            // Whatever is journalled after this is added under the lock, so leave little.
            catchUp(intake, build);
            Generation next = intake.generation(sizer::allocate);
            throwIfCancelled();
            return next != null
                    && (anySize || !next.isCrowded())
                    && ledger.swap(build, next)
                    && (anySize || !sizer.isOversized(next, intake.distinct()));
        } finally {
            scan = null;
            ledger.abandon(build);
        }
    }

    private void catchUp(Intake intake, Ledger.Building build) {
        if (!ledger.isBuilding(build)) {
            throw new DiscardedException();
        }
        addAll(intake, ledger.drain(build));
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
        return current;
    }

    /** Changes as long as the rebuild gets anywhere. */
    long progress() {
        Scan<K> current = scan;
        return current == null ? -1 : current.progress();
    }
}
