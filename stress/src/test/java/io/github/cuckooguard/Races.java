package io.github.cuckooguard;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.github.cuckooguard.internal.Generation;
import java.time.Duration;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** For jcstress, which meets the reorderings of real compilers and processors. Each result is "was it admitted?". */
public final class Races {
    private Races() {}

    /** Reads often enough to span the writer's change. */
    private static boolean alwaysAdmits(Generation generation, long key) {
        boolean admitted = true;
        for (int i = 0; i < 8; i++) {
            admitted &= generation.admits(key, null);
        }
        return admitted;
    }

    /** An insert moves a fingerprint from the bucket that a reader has yet to read to the one that it has read. */
    @JCStressTest
    @Outcome(id = "true, true", expect = ACCEPTABLE)
    @Outcome(expect = FORBIDDEN)
    @State
    public static class Relocation {
        private final Generation generation = Tables.aboutToRelocate();

        @Actor
        public void writer(ZZ_Result result) {
            result.r1 = generation.add(Tables.MOVE.newcomer(), null);
        }

        @Actor
        public void reader(ZZ_Result result) {
            result.r2 = alwaysAdmits(generation, Tables.MOVE.moved());
        }
    }

    /** A removal from the overflow set moves the next key into the slot that a reader has passed. */
    @JCStressTest
    @Outcome(id = "false, true", expect = ACCEPTABLE)
    @Outcome(expect = FORBIDDEN)
    @State
    public static class Overflow {
        private final Generation generation = Tables.overflowing();

        @Actor
        public void writer(ZZ_Result result) {
            generation.removeAbsent(Tables.FIRST_IN_OVERFLOW, Generation.NUMBER);
            result.r1 = generation.admits(Tables.FIRST_IN_OVERFLOW, null);
        }

        @Actor
        public void reader(ZZ_Result result) {
            result.r2 = alwaysAdmits(generation, Tables.SECOND_IN_OVERFLOW);
        }
    }

    /** A key is written and looked up while a generation whose scan missed it is put in use. */
    @JCStressTest
    @Outcome(id = "true, true", expect = ACCEPTABLE)
    @Outcome(expect = FORBIDDEN)
    @State
    public static class Rotation {
        private static final long KEY = 1;
        private static final Background CLOCK = new InlineBackground();
        private static final Settings SETTINGS = KeyGuard.builder(
                        KeySource.of(KeyType.longs(), sink -> {}, key -> false))
                .soleWriter()
                .settlingTime(Duration.ZERO)
                .settings(Settings.Limits.forThisHeap());

        private final Ledger ledger = new Ledger(SETTINGS, CLOCK);
        private final Generation next = new Generation(1, 16, 2);
        private final Ledger.Building build;

        public Rotation() {
            ledger.swap(ledger.beginBuild(), new Generation(1, 16, 1));
            build = ledger.beginBuild();
        }

        @Actor
        public void rebuilder() {
            ledger.swap(build, next);
        }

        @Actor
        public void writer(ZZ_Result result) {
            ledger.addFromFeed(KEY, Generation.NUMBER, false);
            result.r1 = ledger.gate().generation.admits(KEY, null);
        }

        @Arbiter
        public void afterwards(ZZ_Result result) {
            result.r2 = ledger.gate().generation == next && next.admits(KEY, null);
        }
    }
}
