package io.github.cuckooguard.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.config.GuardSettingsTest.OneKey;
import io.github.cuckooguard.config.GuardSettingsTest.SecondKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Keeps docs/settings.md true. */
class SettingsPageTest {
    private static final Pattern ROW = Pattern.compile("(?m)^\\| `([a-z.-]+)` \\|[^|]+\\| (?:`([^`]+)` \\|)?");

    private static List<MatchResult> rows() throws IOException {
        return ROW.matcher(Files.readString(Path.of("../../docs/settings.md")))
                .results()
                .toList();
    }

    @Test
    void listsEverySettingOnce() throws IOException {
        assertThat(rows()).map(row -> row.group(1)).containsExactlyInAnyOrderElementsOf(GuardSettings.names());
    }

    @Test
    void givesTheBuildersDefaults() throws IOException {
        List<String> defaults = rows().stream()
                .filter(row -> row.group(2) != null && !row.group(1).startsWith("jdbc."))
                .map(row -> row.group(1) + "=" + row.group(2))
                .toList();
        OneKey source = new OneKey();

        assertThat(defaults).hasSizeGreaterThan(10);
        assertThat(Texts.settings("writes=" + SecondKey.class.getName(), String.join("\n", defaults))
                        .builder(source, Texts.PLAIN))
                .usingRecursiveComparison()
                .isEqualTo(KeyGuard.builder(source).name("products").following(new SecondKey()));
    }
}
