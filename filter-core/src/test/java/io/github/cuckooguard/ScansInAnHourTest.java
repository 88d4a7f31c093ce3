package io.github.cuckooguard;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An hour of 100 inserts a second on a manual clock. The counts are the ones in the page on performance. */
@Tag("large")
class ScansInAnHourTest {
    private static final int INSERTS_IN_TICK = 10;

    /** @param deleteAfter how many inserts later a key is deleted, or 0 for never */
    @ParameterizedTest
    @CsvSource({"10000, 0, 4", "100000, 0, 3", "100000, 1000, 0", "100000, 100000, 11"})
    void steadyWritesCauseFewScansAndNoPause(int rows, int deleteAfter, int scans) {
        Rig<Long> rig = Rig.withRows(rows).start();
        long key = rows;
        for (int tick = 0; tick < 36_000; tick++) {
            for (int i = 0; i < INSERTS_IN_TICK; i++, key++) {
                rig.insert(key);
                if (deleteAfter > 0) {
                    rig.source.rows.remove(key - deleteAfter);
                    rig.guard.deleted(key - deleteAfter);
                }
            }
            rig.background.jump(Rig.TICK);
            rig.tick();
            assertThat(rig.state()).isEqualTo(GuardState.DENYING);
        }
        assertThat(rig.source.scans - 1).isEqualTo(scans);
        assertThat(rig.source.rows).allMatch(rig.guard::mightExist);
    }
}
