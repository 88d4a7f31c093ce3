package io.github.cuckooguard;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Gives up on a call to the user's code that does not return. It watches one call at a time. */
final class Watchdog {
    /** A call in progress. */
    static final class Call {
        private final Thread thread = Thread.currentThread();
        private final long began;

        private Call(long began) {
            this.began = began;
        }
    }

    private static final long LONGEST_PAUSE = TimeUnit.DAYS.toNanos(1);

    private final long timeout;
    private final Background clock;
    private @Nullable Call current;
    private int stuck;

    Watchdog(long timeout, Background clock) {
        this.timeout = timeout;
        this.clock = clock;
    }

    /**
     * How much longer to wait before risking another thread, when this many have never come back from the source. It
     * doubles, so a long outage costs few threads.
     */
    static long pause(long timeout, int stuckThreads) {
        return stuckThreads <= 1
                ? 0
                : (long) Math.min((double) LONGEST_PAUSE, Math.scalb((double) timeout, stuckThreads - 2));
    }

    /** Call it on the thread that makes the call. */
    synchronized Call begin() {
        current = new Call(clock.nanoTime());
        return current;
    }

    /** False if the call was given up. It may have swallowed the interrupt, so its answer is not to be trusted. */
    synchronized boolean end(Call call) {
        if (current == call) {
            current = null;
            return true;
        }
        stuck--;
        // The interrupt must not reach whatever this thread does next.
        Thread.interrupted();
        return false;
    }

    /** True once for each call that has taken too long, after interrupting it. Another call may then begin. */
    synchronized boolean giveUpIfHung() {
        if (current == null || clock.nanoTime() - current.began < timeout + pause(timeout, stuck + 1)) {
            return false;
        }
        current.thread.interrupt();
        current = null;
        stuck++;
        return true;
    }
}
