package io.github.cuckooguard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BuilderTest {
    private final GuardBuilder<Long> builder = KeyGuard.builder(new FakeSource<>(KeyType.longs()));

    @Test
    void theUserMustSayHowWritesArrive() {
        assertThatIllegalStateException()
                .isThrownBy(builder::build)
                .withMessageContainingAll("soleWriter()", "following(feed)");
        builder.soleWriter().following(new FakeFeed<>(false));
        assertThatIllegalStateException().isThrownBy(builder::build).withMessageContaining("exactly one");
    }

    @Test
    void aSourceMadeOfFunctionsGivesTheirAnswers() throws Exception {
        KeySource<Long> even = KeySource.of(KeyType.longs(), sink -> {}, key -> key % 2 == 0);
        assertThat(even.containsEach(List.of(1L, 2L))).containsExactly(false, true);
    }

    @Test
    void aLagNeedsAFeed() {
        builder.soleWriter().maxLag(Duration.ofSeconds(1));
        assertThatIllegalStateException().isThrownBy(builder::build).withMessageContaining("maxLag is PT1S");
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, -0.01, 1e-10, 0.05, 1, Double.NaN})
    void aRateThatNoWidthServesIsRefused(double rate) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.falsePositiveRate(rate))
                .withMessage("falsePositiveRate is %s. Use a share from 0.000000002 to 0.04 (4%%).", rate);
    }

    @Test
    void aBadValueIsNamedWithItsFix() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.commitGrace(Duration.ofSeconds(-1)))
                .withMessage("commitGrace is PT-1S. Use a duration from 0 ms to 3650 days.");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.rebuildEvery(ChronoUnit.FOREVER.getDuration()))
                .withMessageStartingWith("rebuildEvery is");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.expectedKeys(-1))
                .withMessage("expectedKeys is -1. Use 0 or more.");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.name("two\nlines"))
                .withMessageStartingWith("name is \"two?lines\".");
    }
}
