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
    private final Watchdog watchdog;
    private final AtomicBoolean failing = new AtomicBoolean();

    /** Makes one query at a time. */
    SourceChecks(KeySource<K> source, Settings settings, Background clock) {
        this.source = source;
        this.log = new Log(settings.name());
        this.watchdog = new Watchdog(settings.scanTimeout(), clock);
    }

    int batchSize() {
        return Math.max(1, Math.min(LARGEST_BATCH, source.batchSize()));
    }

    /** An answer for each key, or null if the source gave none. */
    boolean @Nullable [] containsEach(List<Kept<K>> keys) {
        Watchdog.Call call = watchdog.begin();
        boolean[] exists = ask(keys);
        return watchdog.end(call) ? exists : null;
    }

    /** True if it has just given up on a query, whose thread may never return. The next query need not wait for it. */
    boolean giveUpIfHung() {
        boolean hung = watchdog.giveUpIfHung();
        if (hung) {
            log.at(
                    Level.WARNING,
                    "gave up on a check of keys that its source did not answer within scanTimeout.",
                    null);
        }
        return hung;
    }

    private boolean @Nullable [] ask(List<Kept<K>> keys) {
        try {
            boolean[] exists = DaemonThreads.askSource(
                    () -> source.containsEach(keys.stream().map(Kept::key).toList()));
            if (exists.length != keys.size()) {
                throw new IllegalStateException(exists.length + " answers for " + keys.size() + " keys");
            }
            failing.set(false);
            return exists;
        } catch (Exception | Error e) {
            // An interrupt comes from close() or from the watchdog, which has warned already.
            log.withoutKeys(
                    failing.getAndSet(true) || Thread.currentThread().isInterrupted() ? Level.DEBUG : Level.WARNING,
                    "could not check keys against its source, so deleted keys may stay admitted",
                    e);
            return null;
        }
    }
}
