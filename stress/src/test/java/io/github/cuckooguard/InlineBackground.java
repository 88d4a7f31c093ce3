package io.github.cuckooguard;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** No threads of its own: whoever wants work done does it, so that a checker schedules all of it. */
final class InlineBackground implements Background {
    private static final long PAUSE_BETWEEN_CATCH_UPS = 2_000_000;

    private final AtomicLong now = new AtomicLong();
    private LongSupplier upkeep;
    private LongSupplier feed;

    @Override
    public long nanoTime() {
        return now.get();
    }

    @Override
    public void execute(Runnable task) {
        task.run();
    }

    @Override
    public Runnable repeat(String role, LongSupplier step) {
        if (role.equals("feed")) {
            feed = step;
            return this::readFeed;
        }
        upkeep = step;
        return () -> {};
    }

    void upkeep() {
        var unused = upkeep.getAsLong();
    }

    synchronized void readFeed() {
        now.addAndGet(PAUSE_BETWEEN_CATCH_UPS);
        var unused = feed.getAsLong();
    }

    @Override
    public void close() {}
}
