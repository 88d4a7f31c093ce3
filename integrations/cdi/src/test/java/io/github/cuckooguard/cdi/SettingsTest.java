package io.github.cuckooguard.cdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cuckooguard.GuardMode;
import io.smallrye.config.EnvConfigSource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.eclipse.microprofile.config.spi.ConfigSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    public static class Environment extends EnvConfigSource {
        private static final long serialVersionUID = 1;

        public Environment() {
            super(Map.of("CUCKOO_GUARD_ROWS_WRITES", "sole-writer", "CUCKOO_GUARD_ROWS_MODE", "shadow"), 300);
        }
    }

    @TempDir
    Path directory;

    @Test
    void microProfileConfigOverridesAndErasesWhatTheFileSays() {
        Map<String, String> files = Map.of(
                App.FILE,
                App.SOLE_WRITER + "cuckoo-guard.rows.mode=off\ncuckoo-guard.rows.max-lag=1s",
                App.MICROPROFILE,
                "trial=shadow\ncuckoo-guard.rows.mode=${trial}\ncuckoo-guard.rows.max-lag=");
        try (App app = new App(directory, files, Rows.class)) {
            assertThat(app.guard().mode()).isEqualTo(GuardMode.SHADOW);
        }
    }

    @Test
    void environmentVariablesAreSettings() throws Exception {
        Files.createDirectories(directory.resolve("META-INF/services"));
        Map<String, String> files = Map.of(
                "META-INF/services/" + ConfigSource.class.getName(),
                Environment.class.getName(),
                App.FILE,
                App.quick("rows"));
        try (App app = new App(directory, files, Rows.class)) {
            assertThat(app.guard().mode()).isEqualTo(GuardMode.SHADOW);
        }
    }

    @Test
    void aFileAsWindowsSavesItIsRead() {
        String text = "\uFEFF" + (App.SOLE_WRITER + "cuckoo-guard.rows.mode = Shadow \n").replace("\n", "\r\n");
        try (App app = new App(directory, text, Rows.class)) {
            assertThat(app.guard().mode()).isEqualTo(GuardMode.SHADOW);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cuckoo-guard.rows.mode=shadow       | cuckoo-guard.rows.writes is missing
            cuckoo-guard.rows.write=sole-writer | the nearest valid one is cuckoo-guard.rows.writes
            cuckoo-guard.rows.mode=loud         | cuckoo-guard.rows.mode=loud
            cuckoo-guard.rows.mode=${unset}     | cuckoo-guard.rows.mode refers to a property that is not set
            cuckoo-guard.row.writes=sole-writer | the nearest is "rows"
            """)
    void aBadSettingFailsTheDeployment(String line, String message) {
        assertThatThrownBy(() -> new App(directory, Map.of(App.MICROPROFILE, line), Rows.class))
                .hasMessageContaining(message);
    }
}
