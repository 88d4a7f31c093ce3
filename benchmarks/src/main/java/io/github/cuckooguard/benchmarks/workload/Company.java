package io.github.cuckooguard.benchmarks.workload;

import io.github.cuckooguard.KeyFeed;
import io.github.cuckooguard.KeyGuard;
import java.time.Duration;
import java.util.function.LongConsumer;

/** What else a guard, or its JVM, does while its lookups are timed. */
public enum Company {
    NONE,
    /** A thread that declares writes as fast as it can: of existing keys, and one new key in a thousand. */
    WRITER,
    /** One rebuild after another. */
    REBUILD,
    /** A table so full that keys have gone to overflow. */
    OVERFLOW,
    /** A feed with a {@code maxLag} of one second. */
    FEED,
    /** Guards of every other key type, which have been busy. */
    OTHER_TYPES;

    private static final long NEW_KEYS = 1L << 50;

    public KeyGuard<Object> guard(Rows rows) {
        KeyGuard<Object> guard = switch (this) {
            case FEED -> Rows.ready(rows, to -> to.following(new QuietFeed()).maxLag(Duration.ofSeconds(1)));
            // Left to itself, the guard would soon rebuild the overflow away.
            case OVERFLOW -> Rows.ready(rows, to -> to.soleWriter().minRebuildInterval(Duration.ofHours(1)));
            default -> rows.guard();
        };
        Shape shape = rows.shape();
        switch (this) {
            case WRITER ->
                keepDoing(i -> guard.beginWrite(shape.numberAt(i % 1000 == 0 ? NEW_KEYS + i : i % rows.count()))
                        .committed());
            case REBUILD -> keepDoing(i -> guard.rebuild().join());
            case OVERFLOW -> {
                for (long i = NEW_KEYS; guard.stats().overflowKeys() < 100; i++) {
                    guard.beginWrite(shape.numberAt(i)).committed();
                }
            }
            case OTHER_TYPES -> {
                for (Shape other : Shape.values()) {
                    Contender.GUARD.of(new Rows(other, 10_000));
                }
            }
            default -> {}
        }
        return guard;
    }

    private static void keepDoing(LongConsumer step) {
        Thread thread = new Thread(() -> {
            for (long i = 0; ; i++) {
                step.accept(i);
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    private static final class QuietFeed implements KeyFeed<Object>, KeyFeed.Reader<Object> {
        @Override
        public Reader<Object> subscribe() {
            return this;
        }

        @Override
        public boolean deliversEarly() {
            return false;
        }

        @Override
        public void catchUp(Changes<Object> changes) {}

        @Override
        public void close() {}
    }
}
