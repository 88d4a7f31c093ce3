package io.github.cuckooguard.demo;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DemoTest {
    @TempDir
    Path folder;

    private DemoRun replay(String text, Charset charset) throws IOException {
        Path file = Files.writeString(folder.resolve("keys.txt"), text, charset);
        return DemoRun.of("--rows", "10", "--lookups", file.toString());
    }

    @Test
    void embeddedTableIsSparedTheFloodAlsoBesideWritesAndRebuilds() {
        DemoRun run = DemoRun.of("--rows", "5000", "--real", "1000", "--absent", "5000");

        run.keptTheFloodOff(1000, 5000);
        assertThat(run.out()).contains("+ writes, rebuilds").containsPattern("3 rebuilds and [1-9][0-9,]* writes");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1\n2\n2\n77\n77\n", "\uFEFF1\r\n2\r\n2\r\n77\r\n77", "\n 1\t\r2 \r\r02\r77\r+77\r\r"})
    void lookupsFileIsReadHoweverItWasSaved(String text) throws IOException {
        DemoRun run = replay(text, UTF_8);

        assertThat(run.counts("Bare Caffeine")).containsExactly(5L, 4L, 2L);
        assertThat(run.counts("Negative caching")).containsExactly(5L, 3L, 1L);
    }

    @Test
    void unusableLookupsFileIsRefusedWithItsCause() throws IOException {
        replay("1\n\n1,000\n", UTF_8).wasRefused("line 3: '1,000' is not a whole number");
        replay("\n", UTF_8).wasRefused("holds no keys");
        replay("1\n", UTF_16).wasRefused("save it as UTF-8");
        replay("1\n", UTF_16LE).wasRefused("save it as UTF-8");
        DemoRun.of("--lookups", folder.toString()).wasRefused("is not a readable file");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --rows 0                       | --rows is 0; give a number from 1
            --rows many                    | --rows
            --absent 99999999              | --absent is 99999999
            --real 0 --absent 0            | both 0
            --lookups x --real 1           | one or the other
            --table product                | needs all of
            --user me                      | needs all of
            --rowz 1                       | Unknown option --rowz
            """)
    void badOptionIsNamed(String arguments, String message) {
        DemoRun.of(arguments.split(" ", -1)).wasRefused(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--jdbc-url jdbc:nosuch://host/db?password=hunter2 --table t --key-column id",
                "--jdbc-url jdbc:postgresql://me:hunter2@host/db --table t --key-column id",
                "--jdbc-url jdbc:h2:nosuch;PASSWORD=hunter2 --table t --key-column id",
                "--rows jdbc:postgresql://host/db?password=hunter2",
                "jdbc:postgresql://me:hunter2@host/db",
                "--rows jdbc:h2:./shop;PASSWORD=a&hunter2",
                "--rows jdbc:mariadb://host/db?password=a;hunter2",
                "--pasword hunter2",
                "--pasword=hunter2",
                "-phunter2",
                "--table --password=hunter2",
                "--password=hunter2 --password=hunter2"
            })
    void noErrorShowsThePassword(String arguments) {
        DemoRun run = DemoRun.of(arguments.split(" ", -1));

        run.wasRefused("demo: ");
        assertThat(run.out() + run.err()).doesNotContain("hunter2");
    }

    @Test
    void strayPercentSignInAUrlIsRefusedWithoutQuotingIt() {
        DemoRun run = DemoRun.of("--jdbc-url", "jdbc:mysql:///db?password=a%ZZ", "--table", "t", "--key-column", "id");

        run.wasRefused("%25");
        assertThat(run.err()).doesNotContain("ZZ");
    }

    @Test
    void scenariosWritesThePicturesThatTheDocsShow() {
        DemoRun run = DemoRun.of("scenarios", "--svg", folder.resolve("new").toString());

        assertThat(run.status()).isZero();
        assertThat(run.out()).contains("1. A lookup reads two buckets", "7. A rebuild rotates the generations");
        assertThat(folder.resolve("new").toFile().listFiles())
                .hasSize(7)
                .allSatisfy(picture -> assertThat(Path.of("../../docs/pictures", picture.getName()))
                        .as("redraw with ./demo scenarios --svg docs/pictures")
                        .usingCharset(UTF_8)
                        .hasSameTextualContentAs(picture.toPath(), UTF_8));
    }
}
