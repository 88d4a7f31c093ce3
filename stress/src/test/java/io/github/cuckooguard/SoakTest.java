package io.github.cuckooguard;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the {@link Soak} in a heap of 48 MB: for ten minutes, or for two quick rounds. */
class SoakTest {
    @Test
    void noKeyIsDeniedAndNothingLeaks(@TempDir Path directory) throws Exception {
        List<String> options = List.of("-Xmx48m", "-XX:+ExitOnOutOfMemoryError", "-XX:+UseSerialGC");
        String output = Jvm.run(directory, options, Soak.class, Jvm.LONG ? "20" : "2", Jvm.LONG ? "1000" : "50");
        assertThat(output).contains("None denied.");
        if (Jvm.LONG) {
            System.out.println(output);
        }
    }
}
