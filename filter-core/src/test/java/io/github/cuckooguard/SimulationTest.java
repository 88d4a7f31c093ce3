package io.github.cuckooguard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.TreeMap;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Runs {@link Simulation}s for {@code -Dsimulation.steps} steps in all, from {@code -Dsimulation.seed} upwards. */
class SimulationTest {
    private static final int STEPS_IN_A_LIFE = 1000;
    private static final long USUAL_STEPS = 300_000;

    private final Logger logger = Logger.getLogger("io.github.cuckooguard");

    @BeforeEach
    void silenceTheWarningsOfEveryFault() {
        logger.setLevel(Level.OFF);
    }

    @AfterEach
    void restoreTheLog() {
        logger.setLevel(null);
    }

    @Test
    void noExistingKeyIsDeniedAndAQuietGuardDeniesAgain() {
        long steps = Long.getLong("simulation.steps", USUAL_STEPS);
        Map<String, Long> seen = new TreeMap<>();
        for (long seed = Long.getLong("simulation.seed", 1); seen.getOrDefault("steps", 0L) < steps; seed++) {
            Simulation.run(seed, STEPS_IN_A_LIFE, seen);
        }
        if (steps > USUAL_STEPS) {
            seen.forEach((what, count) -> System.out.printf("%,14d %s%n", count, what));
        }
        // A guard that always stood aside would pass, and so would faults that never struck.
        assertThat(seen.get("steps in state DENYING")).isGreaterThan(steps / 3);
        assertThat(seen.values()).allMatch(count -> count > 0);
        assertThat(seen.keySet())
                .contains("steps in state FULL", "steps in state FEED_GAP", "steps in state UNKNOWN_KEY", "restarts");
    }
}
