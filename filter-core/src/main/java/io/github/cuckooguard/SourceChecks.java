package io.github.cuckooguard;

import io.github.cuckooguard.Keys.Kept;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Asks the source whether keys exist, and never takes a failure for "no". */
final class SourceChecks<K> {
    private static final int LARGEST_BATCH = 4096;

    private final KeySource<K> source;
    private final Log log;
    private final AtomicBoolean failing = new AtomicBoolean();

    SourceChecks(KeySource<K> source, Log log) {
        this.source = source;
        this.log = log;
    }

    int batchSize() {
        return Math.max(1, Math.min(LARGEST_BATCH, source.batchSize()));
    }

    /** An answer for each key, or null if the source gave none. */
    boolean @Nullable [] containsEach(List<Kept<K>> keys) {
        try {
            boolean[] exists = DaemonThreads.askSource(
                    () -> source.containsEach(keys.stream().map(Kept::key).toList()));
            if (exists.length != keys.size()) {
                throw new IllegalStateException(exists.length + " answers for " + keys.size() + " keys");
            }
            failing.set(false);
            return exists;
        } catch (Exception e) {
            // Only the class: the message may well quote the key.
            log.at(
                    failing.getAndSet(true) ? Level.DEBUG : Level.WARNING,
                    "could not check keys against its source (" + e.getClass().getName()
                            + "), so deleted keys may stay admitted. Log at TRACE for the cause, which may hold keys.",
                    null);
            log.at(Level.TRACE, "has this trace of the failure.", e);
            return null;
        }
    }
}
