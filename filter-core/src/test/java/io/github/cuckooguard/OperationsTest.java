package io.github.cuckooguard;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Shadow mode, the audit, the controls, and what a guard reports. */
class OperationsTest {
    private final Rig<Long> rig = Rig.withRows(1000);
    private final List<Object> heard = new ArrayList<>();

    private void listen() {
        rig.guard.addListener(new GuardListener<>() {
            @Override
            public void stateChanged(GuardStatus from, GuardStatus to) {
                heard.add(to.state());
            }

            @Override
            public void wrongDenial(Long key) {
                heard.add(key);
            }
        });
    }

    @Test
    void shadowModeDeniesNothingAndCountsWhatItWould() {
        rig.start(settings -> settings.mode(GuardMode.SHADOW));
        listen();
        assertThat(rig.guard.mightExist(-1)).isTrue();
        assertThat(rig.guard.candidates(List.of(-2L, 1L, -3L))).containsExactly(-2L, 1L, -3L);
        rig.guard.recordLoad(-1L, false);
        rig.guard.recordLoad(-2L, true);
        rig.guard.recordLoad(1L, true);
        rig.tick();
        GuardStats stats = rig.guard.stats();
        assertThat(List.of(stats.shadowDenials(), stats.denials(), stats.wrongDenials(), stats.falsePositives()))
                .containsExactly(3L, 0L, 1L, 0L);
        assertThat(heard).containsExactly(-2L);
        rig.guard.setMode(GuardMode.DENY);
        rig.assertDenies(-1L);
    }

    @Test
    void theObservedRateIsFalsePositivesOverAbsentKeys() {
        rig.start();
        LongStream.range(-990, 0).forEach(rig::assertDenies);
        LongStream.range(0, 510).forEach(key -> rig.guard.recordLoad(key, key >= 10));
        assertThat(rig.guard.stats().observedFalsePositiveRate()).isEqualTo(0.01);
    }

    @Test
    void aFalsePositiveThatKeepsComingIsDenied() {
        long key = Rig.falsePositiveOf(rig.start().guard);
        rig.guard.recordLoad(key, false);
        rig.tick();
        rig.assertAdmits(key);
        rig.guard.recordLoad(key, false);
        rig.tick();
        rig.assertDenies(key);
        rig.source.rows.forEach(rig::assertAdmits);
        assertThat(rig.guard.explain(key).finding()).isEqualTo(Explanation.Finding.CONFIRMED_ABSENT);
    }

    /** Looks the key up ten times a second in a flood with some hot keys, and says after how many seconds it passed. */
    private double secondsUntilAdmitted(long key) {
        long flood = -1_000_000 * key;
        for (int tick = 0; tick < 600; tick++) {
            for (int i = 0; i < 300; i++) {
                rig.guard.mightExist(i % 10 == 0 ? -1 - i % 30 : flood--);
            }
            if (rig.guard.mightExist(key)) {
                return tick / 10.0;
            }
            rig.background.jump(Rig.TICK);
            rig.tick();
        }
        return Double.POSITIVE_INFINITY;
    }

    @Test
    void aRowInsertedBehindItsBackIsAdmittedWithinTenSeconds() {
        rig.start(settings -> settings.audit(true));
        listen();
        rig.source.rows.add(5000L);
        assertThat(secondsUntilAdmitted(5000)).isBetween(0.1, 10.0);
        assertThat(rig.guard.status().reason()).contains("bypassing", "beginWrite", "following(feed)");
        rig.runSeconds(2);
        rig.assertAdmits(5000L);
        assertThat(heard).containsExactly(GuardState.BYPASSED, 5000L, GuardState.DENYING);
    }

    @Test
    void theAuditAsksOneQueryASecond() {
        rig.start(settings -> settings.audit(true));
        assertThat(secondsUntilAdmitted(5000)).isInfinite();
        assertThat(rig.source.queries).isBetween(55, 60);
        assertThat(rig.guard.stats().audits()).isEqualTo(rig.source.queries);
    }

    @Test
    void repeatedBypassesKeepItAsideUntilResumed() {
        rig.start(settings -> settings.audit(true));
        for (long key = 5000; key < 5003; key++) {
            rig.source.rows.add(key);
            assertThat(secondsUntilAdmitted(key)).isBetween(0.1, 10.0);
            rig.runSeconds(30);
        }
        assertThat(rig.guard.status().toString()).contains("BYPASSED", "resume()");
        rig.guard.resume();
        rig.runSeconds(2);
        rig.assertAdmits(5002L);
    }

    @Test
    void theAuditDoesNotBlameAKeyThatWasDeclaredMeanwhile() {
        rig.source.batchSize = 2;
        rig.start(settings -> settings.audit(true));
        rig.assertDenies(5000L);
        rig.assertDenies(5001L);
        rig.source.afterAnswer = () -> List.of(5000L, 5001L).forEach(rig::insert);
        rig.runSeconds(3);
        assertThat(rig.source.asked).hasSize(2);
        assertThat(rig.guard.stats().wrongDenials()).isZero();
    }

    @Test
    void aSuspensionEndsWithItsLastResumeAndAFreshScan() {
        rig.start();
        rig.source.afterSnapshot = () -> {
            rig.guard.suspend();
            rig.guard.suspend();
        };
        assertThat(rig.tryRebuild()).isCompletedExceptionally();
        rig.guard.resume();
        rig.runSeconds(30);
        assertThat(rig.state()).isEqualTo(GuardState.SUSPENDED);
        rig.guard.resume();
        rig.source.rows.add(5000L);
        assertThat(rig.guard.mightExist(5000)).isTrue();
        rig.runSeconds(2);
        rig.assertAdmits(5000L);
    }

    @Test
    void offLeavesTheSourceAloneAndStillRemembersOpenWrites() {
        rig.build(settings -> settings.mode(GuardMode.OFF).audit(true));
        rig.guard.beginWrite(5000L);
        rig.report(1L);
        rig.runSeconds(30);
        assertThat(rig.guard.mightExist(-1)).isTrue();
        assertThat(rig.source.scans + rig.source.queries).isZero();
        rig.guard.setMode(GuardMode.DENY);
        rig.runSeconds(2);
        rig.assertAdmits(5000L);
        rig.assertDenies(-1L);
    }

    @Test
    void aListenerThatThrowsStopsNobody() {
        rig.build(settings -> {}).guard.addListener((from, to) -> {
            throw new IllegalStateException();
        });
        listen();
        rig.runSeconds(2);
        rig.guard.close();
        assertThat(heard).containsExactly(GuardState.DENYING, GuardState.CLOSED);
    }

    @Test
    void explainSaysWhyAndWhere() {
        assertThat(rig.build(settings -> {}).guard.explain(1L).toString())
                .startsWith("Admitted: there is no table. The guard is STARTING");
        rig.runSeconds(2);
        assertThat(rig.guard.explain(1L).toString())
                .matches(
                        "Admitted: one of its buckets .* \\(generation 1, fingerprint 0x\\w+, buckets \\d+ and \\d+\\).");
        assertThat(rig.guard.explain(-1L).admitted()).isFalse();
        assertThat(rig.guard.stats().denials()).isZero();
    }

    @Test
    void theLogIsQuietUntilAWriteIsLeftOpen() {
        try (LogCapture log = new LogCapture()) {
            rig.start().guard.beginWrite(5000L);
            rig.rebuild();
            rig.runSeconds(59);
            assertThat(log.lines).isEmpty();
            rig.runSeconds(61);
            assertThat(log.lines).singleElement().asString().contains("Guard 'test'", "open for 60 s");
            assertThat(rig.guard.stats().oldestOpenWrite()).isEqualTo(Duration.ofMinutes(2));
        }
    }

    @Test
    void theLogShowsEachControlAndItsEnd() {
        try (LogCapture log = new LogCapture()) {
            rig.start().guard.setMode(GuardMode.SHADOW);
            rig.guard.setMode(GuardMode.OFF);
            rig.guard.setMode(GuardMode.DENY);
            rig.runSeconds(2);
            assertThat(log.lines)
                    .satisfiesExactly(
                            line -> assertThat(line).contains("is SHADOW"),
                            line -> assertThat(line).contains("is OFF"),
                            line -> assertThat(line).contains("is DENYING"));
        }
    }

    @Test
    void keysStayOutOfTheLog() {
        try (LogCapture log = new LogCapture()) {
            rig.start(settings -> settings.audit(true)).source.afterAnswer = () -> {
                throw new IOException("No such key 987654321");
            };
            rig.source.rows.add(987654321L);
            assertThat(secondsUntilAdmitted(987654321)).isFinite();
            assertThat(log.lines).hasSize(2).noneMatch(line -> line.contains("987654321"));
        }
    }
}
