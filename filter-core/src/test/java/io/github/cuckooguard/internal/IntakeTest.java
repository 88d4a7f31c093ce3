package io.github.cuckooguard.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IntakeTest {
    private static final long[] DIGESTS = LongStream.rangeClosed(1, 20_000).toArray();

    private static Generation sizedFor(long keys) {
        return new Generation((int) Sizing.bucketsFor(keys), 16, 1);
    }

    private static Intake scannedTwice(Intake intake) {
        intake.addAll(DIGESTS, DIGESTS.length);
        intake.addAll(DIGESTS, DIGESTS.length);
        return intake;
    }

    private static void assertCountsEachDigestOnce(Intake intake) {
        assertThat(intake.distinct()).isCloseTo(DIGESTS.length, withinPercentage(2));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void withRoomItKeepsAndCountsEveryDigest(boolean buffered) {
        Intake intake = scannedTwice(buffered ? Intake.buffering(40_000) : Intake.into(sizedFor(20_000)));
        Generation generation = intake.generation(IntakeTest::sizedFor);
        assertThat(LongStream.of(DIGESTS)).allMatch(digest -> generation.admits(digest, null));
        assertCountsEachDigestOnce(scannedTwice(intake));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void withoutRoomItOnlyCounts(boolean buffered) {
        Intake intake = scannedTwice(buffered ? Intake.buffering(10_000) : Intake.into(sizedFor(10_000)));
        assertThat(intake.generation(IntakeTest::sizedFor)).isNull();
        assertCountsEachDigestOnce(intake);
    }

    @Test
    void aBufferThatItsTableCannotHoldGivesNoGeneration() {
        Intake intake = scannedTwice(Intake.buffering(40_000));
        assertThat(intake.generation(keys -> sizedFor(keys / 2))).isNull();
        assertCountsEachDigestOnce(intake);
    }
}
