package io.github.cuckooguard.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class GenerationTest {
    private static final long DIGEST = 100;

    private final Generation generation = new Generation(1, 16, 1, 8, 8);

    @Test
    void aFreedFingerprintIsNoLongerItsFormerOwners() {
        generation.add(DIGEST, "a");
        generation.removeAbsent(DIGEST, "a");
        generation.add(DIGEST, null);
        generation.removeAbsent(DIGEST, "a");
        assertThat(generation.admits(DIGEST, "A")).isTrue();
    }

    @Test
    void aPlaceInOverflowThatTwoKeysShareIsNeverFreed() {
        LongStream.rangeClosed(1, 4).forEach(digest -> generation.add(digest, null));
        for (String second : new String[] {"a", "A", null}) {
            generation.add(DIGEST, "a");
            generation.add(DIGEST, second);
            generation.removeAbsent(DIGEST, "a");
            assertThat(generation.admits(DIGEST, "a")).isFalse();
            assertThat(generation.admits(DIGEST, "A")).isEqualTo(!"a".equals(second));
        }
    }

    /** A key whose comparison, in the middle of a lookup, plays a writer. */
    private record Intruder(Runnable write) {
        @Override
        public boolean equals(Object other) {
            write.run();
            return true;
        }

        @Override
        public int hashCode() {
            return 0;
        }
    }

    @Test
    void aLookupThatAChangeOverlapsIsMadeAgain() {
        generation.add(DIGEST, null);
        generation.removeAbsent(DIGEST, new Intruder(() -> generation.add(DIGEST, null)));
        assertThat(generation.absentKeys()).isEqualTo(1);
        assertThat(generation.admits(DIGEST, "a")).isTrue();
    }
}
