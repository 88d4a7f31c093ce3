package io.github.cuckooguard;

import java.util.function.LongSupplier;

/** A guard's clock and threads. Tests replace it to move time and run work by hand. */
interface Background {
    /** Nanoseconds from one round of upkeep to the next. */
    long TICK = 100_000_000;

    long nanoTime();

    /** Runs a task that may block, apart from all others. Does nothing once closed. */
    void execute(Runnable task);

    /**
     * Runs a step over and over, never two at once. It returns the nanoseconds to rest before the next.
     *
     * @return cuts the current rest short
     */
    Runnable repeat(String role, LongSupplier step);

    /** Ends all work, and waits a few seconds for it. */
    void close();
}
