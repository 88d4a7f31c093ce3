package io.github.cuckooguard;

import io.github.cuckooguard.internal.Generation;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.jetbrains.lincheck.datastructures.Validate;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Readers without a lock beside the one writer of a generation. */
class TableLincheckTest {
    @ParameterizedTest
    @ValueSource(strings = {"lookUp 0", "lookUpInBulk 0"})
    void aFingerprintThatMovesIsNotMissed(String reader) {
        Interleavings.explore(Relocating.class, 300, "", "add 1", reader);
    }

    @ParameterizedTest
    @ValueSource(strings = {"lookUp 0", "lookUpInBulk 0"})
    void aKeyThatMovesInTheOverflowSetIsNotMissed(String reader) {
        Interleavings.explore(Overflowing.class, 300, "", "remove 1", reader);
    }

    @ParameterizedTest
    @ValueSource(classes = {Relocating.class, Overflowing.class})
    @EnabledIfSystemProperty(named = "stress.long", matches = "true")
    void noScenarioDeniesAKey(Class<?> subject) {
        Interleavings.exploreAtRandom(subject);
    }

    public static class Relocating extends Subject {
        public Relocating() {
            super(Tables.aboutToRelocate(), Tables.MOVE.moved(), Tables.MOVE.newcomer(), 201, 202, 203);
        }
    }

    public static class Overflowing extends Subject {
        public Overflowing() {
            super(Tables.overflowing(), Tables.SECOND_IN_OVERFLOW, Tables.FIRST_IN_OVERFLOW, 1, 2, 203);
        }
    }

    /** Row 0 exists at the start. */
    public abstract static class Subject {
        private final Generation generation;
        private final long[] keys;
        private final Rows rows;

        Subject(Generation generation, long... keys) {
            this.generation = generation;
            this.keys = keys;
            rows = new Rows(keys.length);
            rows.insert(0);
        }

        @Operation
        public synchronized void add(@Param(gen = IntGen.class, conf = "0:4") int row) {
            rows.attempt(() -> generation.add(keys[row], Generation.NUMBER));
            rows.insert(row);
        }

        @Operation
        public synchronized void remove(@Param(gen = IntGen.class, conf = "0:4") int row) {
            rows.delete(row);
            rows.attempt(() -> generation.removeAbsent(keys[row], Generation.NUMBER));
        }

        @Operation
        public void lookUp(@Param(gen = IntGen.class, conf = "0:4") int row) {
            rows.lookUp(row, () -> generation.admits(keys[row], null));
        }

        @Operation
        public void lookUpInBulk(@Param(gen = IntGen.class, conf = "0:4") int row) {
            rows.lookUp(row, () -> {
                boolean[] admitted = new boolean[1];
                generation.admitsEach(new long[] {keys[row]}, null, admitted);
                return admitted[0];
            });
        }

        @Validate
        public void check() {
            for (int row = 0; row < keys.length; row++) {
                lookUp(row);
            }
            rows.check();
        }
    }
}
