package io.github.cuckooguard.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** One run of the demo, in this JVM. */
record DemoRun(int status, String out, String err) {
    static DemoRun of(String... arguments) {
        return with(Map.of(), arguments);
    }

    static DemoRun with(Map<String, String> environment, String... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        int status = Demo.commandLine(environment)
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(arguments);
        return new DemoRun(status, out.toString(), err.toString());
    }

    /** A row's lookups, queries, and queries that found nothing. */
    List<Long> counts(String row) {
        assertThat(status).as(err).isZero();
        String line =
                out.lines().filter(each -> each.startsWith(row)).findFirst().orElseThrow();
        return Arrays.stream(line.substring(row.length()).strip().split(" +"))
                .limit(3)
                .map(number -> Long.valueOf(number.replace(",", "")))
                .toList();
    }

    /** Checks a run of generated lookups. */
    void keptTheFloodOff(long real, long absent) {
        assertThat(counts("Bare Caffeine")).startsWith(real + absent).endsWith(absent);
        assertThat(counts("Negative caching")).endsWith(absent);
        // About one in ten thousand is expected.
        assertThat(counts("Cuckoo Guard").get(2)).isLessThan(20);
        assertThat(out).contains("No existing key was denied.");
    }

    void wasRefused(String... message) {
        assertThat(status).as(out).isEqualTo(2);
        assertThat(err).contains(message).doesNotContain("\tat ");
    }
}
