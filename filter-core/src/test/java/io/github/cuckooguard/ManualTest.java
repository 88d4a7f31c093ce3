package io.github.cuckooguard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.cuckooguard.internal.Sizing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs the code of the page on the guard, and checks its table. */
@Tag("threads")
class ManualTest {
    record Line(long order, String sku) {}

    @Test
    void theGuardByItself() {
        Set<Long> ids = ConcurrentHashMap.newKeySet();
        ids.addAll(List.of(1L, 3L));

        KeySource<Long> source = KeySource.of(KeyType.longs(), sink -> ids.forEach(sink), ids::contains);
        try (KeyGuard<Long> guard =
                KeyGuard.builder(source).name("products").soleWriter().build()) {
            boolean ready = guard.awaitReady(Duration.ofSeconds(30));
            try (var write = guard.beginWrite(42L)) {
                ids.add(42L); // insert and commit
            }
            boolean maybe = guard.mightExist(42L);
            List<Long> worthLoading = guard.candidates(List.of(1L, 2L, 3L));

            assertThat(ready && maybe).isTrue();
            assertThat(worthLoading).containsExactly(1L, 3L);
        }
    }

    @Test
    void keyTypes() {
        KeyType<Line> lines = KeyType.composite(Line.class)
                .longPart(Line::order)
                .part(Line::sku, KeyType.strings())
                .build();
        KeyType<String> logins =
                KeyType.normalized(String.class, KeyType.strings(), login -> login.toLowerCase(Locale.ROOT));

        Rig<Line> byLine = new Rig<>(lines).start();
        byLine.insert(new Line(1, "a"));
        byLine.assertAdmits(new Line(1, "a"));
        byLine.assertDenies(new Line(1, "A"));
        Rig<String> byLogin = new Rig<>(logins).start();
        byLogin.insert("alice");
        byLogin.assertAdmits("ALICE");
    }

    @Test
    void theTableOfWidthsIsTrue() throws IOException {
        List<MatchResult> rows = Pattern.compile("(?m)^\\| ([\\d.]+)%[^|]*\\| (\\d+) \\| ([\\d.]+)% \\| ([\\d.]+) \\|")
                .matcher(Files.readString(Path.of("../docs/guard.md")))
                .results()
                .toList();
        assertThat(rows).hasSize(9).allSatisfy(row -> {
            int bits = Integer.parseInt(row.group(2));
            assertThat(Sizing.bitsFor(Double.parseDouble(row.group(1)) / 100)).isEqualTo(bits);
            assertThat(100 * Sizing.falsePositiveRate(bits, Sizing.TARGET_LOAD))
                    .isCloseTo(Double.parseDouble(row.group(3)), withinPercentage(3));
            assertThat(bits / Sizing.TARGET_LOAD).isCloseTo(Double.parseDouble(row.group(4)), withinPercentage(1));
        });
    }
}
