package io.github.cuckooguard;

import io.github.cuckooguard.internal.Generation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.jetbrains.lincheck.datastructures.Validate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A whole guard, with its rebuilds, confirms and catch-ups as operations. */
class GuardLincheckTest {
    @Test
    void aWriteAndAConfirmAreEachOneStep() {
        Interleavings.explore(SoleWriter.class, 300, "insert 0, delete 0", "insert 0", "upkeep");
    }

    @Test
    void aWriteAndTheStartAndSwapOfARebuildAreEachOneStep() {
        Interleavings.explore(SoleWriter.class, 300, "", "insertLate 0", "rebuild");
    }

    @Test
    void aLookupWaitsForACatchUpThatBeganAfterIt() {
        Interleavings.explore(Following.class, 300, "", "lookUp 1", "insertElsewhere 0, lookUp 0");
    }

    @ParameterizedTest
    @ValueSource(classes = {SoleWriter.class, Following.class})
    @EnabledIfSystemProperty(named = "stress.long", matches = "true")
    void noScenarioDeniesAKey(Class<?> subject) {
        Interleavings.exploreAtRandom(subject);
    }

    public static class SoleWriter extends Subject {
        public SoleWriter() {
            super(false);
        }
    }

    public static class Following extends Subject {
        public Following() {
            super(true);
        }

        @Operation
        public void insertElsewhere(@Param(gen = IntGen.class, conf = "0:3") int row) {
            commit(row);
        }
    }

    /** One bucket with three possible fingerprints, so that some of the four rows collide. */
    public abstract static class Subject {
        private final Rows rows = new Rows(4);
        private final List<Long> log = new ArrayList<>();
        private final Queue<Integer> late = new ConcurrentLinkedQueue<>();
        private final InlineBackground background = new InlineBackground();
        private final Engine<Long> engine;
        private final KeyGuard<Long> guard;

        Subject(boolean following) {
            KeySource<Long> source = KeySource.of(KeyType.longs(), this::scan, key -> rows.exists(key.intValue()));
            KeyFeed<Long> feed = following ? new Feed() : null;
            GuardBuilder<Long> builder = KeyGuard.builder(source)
                    .name("checked")
                    .settlingTime(Duration.ZERO)
                    .feedTimeout(Duration.ofDays(1))
                    .audit(false)
                    .jmx(false);
            Settings settings = (following ? builder.following(feed) : builder.soleWriter())
                    .settings(
                            new Settings.Limits(8, 64, 64, (buckets, bits, seed) -> new Generation(1, 2, seed, 4, 4)));
            engine = new Engine<>(settings, source, feed, background, new SplittableRandom(1));
            guard = new KeyGuard<>(engine);
            if (following) {
                background.readFeed();
            }
            rebuild();
        }

        private void scan(KeySink<Long> sink) {
            for (int row = 0; row < rows.count(); row++) {
                if (rows.exists(row)) {
                    sink.acceptLong(row);
                }
            }
        }

        final void commit(int row) {
            synchronized (log) {
                rows.insert(row);
                log.add((long) row);
            }
        }

        @Operation
        public void insert(@Param(gen = IntGen.class, conf = "0:3") int row) {
            rows.attempt(() -> {
                KeyWrite<Long> write = guard.beginWrite((long) row);
                commit(row);
                write.committed();
            });
        }

        /** An insert that commits only after everything else. */
        @Operation
        public void insertLate(@Param(gen = IntGen.class, conf = "0:3") int row) {
            rows.attempt(() -> guard.beginWrite((long) row));
            late.add(row);
        }

        @Operation
        public void delete(@Param(gen = IntGen.class, conf = "0:3") int row) {
            rows.delete(row);
            rows.attempt(() -> guard.deleted((long) row));
        }

        @Operation
        public void lookUp(@Param(gen = IntGen.class, conf = "0:3") int row) {
            rows.lookUp(row, () -> guard.mightExist(row));
        }

        @Operation(nonParallelGroup = "upkeep")
        public void upkeep() {
            rows.attempt(background::upkeep);
        }

        @Operation
        public final void rebuild() {
            rows.attempt(() -> {
                var unused = guard.rebuild();
                engine.rebuilder.tick();
            });
        }

        @Validate
        public void check() {
            late.forEach(this::commit);
            for (int row = 0; row < rows.count(); row++) {
                lookUp(row);
            }
            rows.check();
            // The guard contains failures by standing aside, which would pass the check above.
            if (guard.status().state() != GuardState.DENYING
                    || engine.rebuilder.history().failures() > 0) {
                throw new AssertionError(guard.stats());
            }
        }

        private final class Feed implements KeyFeed<Long>, KeyFeed.Reader<Long> {
            private int cursor;

            @Override
            public boolean deliversEarly() {
                return false;
            }

            @Override
            public Reader<Long> subscribe() {
                return this;
            }

            @Override
            public void catchUp(Changes<Long> changes) {
                List<Long> news;
                synchronized (log) {
                    news = new ArrayList<>(log.subList(cursor, log.size()));
                    cursor = log.size();
                }
                news.forEach(changes::written);
            }

            @Override
            public void close() {}
        }
    }
}
