package io.github.cuckooguard.benchmarks.report;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The benchmarks' one command. */
@Command(
        name = "benchmarks/run",
        mixinStandardHelpOptions = true,
        description = "Times the guard beside its rivals, and prints each ratio with its target as Markdown.")
public final class Report implements Callable<Integer> {
    @Option(names = "--quick", description = "Only the targets, in one round instead of three.")
    private boolean quick;

    @Option(names = "--only", description = "Only the lines or tables whose name has this regular expression.")
    private Pattern only = Pattern.compile("");

    @Option(names = "--chart", description = "Also draws the README's chart to this SVG file.")
    private @Nullable Path chart;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Report()).execute(args));
    }

    @Override
    public Integer call() throws Exception {
        System.out.printf(
                "JDK %s, %d cores%n%n", Runtime.version(), Runtime.getRuntime().availableProcessors());
        Timings targets = time("Targets", Plan.targets(), quick ? 1 : 3);
        if (chart != null) {
            Files.writeString(chart, Chart.of(targets));
        }
        if (wanted("Memory")) {
            System.out.println(Footprint.table());
        }
        if (wanted("PostgreSQL")) {
            OnPostgres.tables().forEach(System.out::println);
        }
        if (!quick) {
            time("Other sizes, keys and caches", Plan.wider(), 1);
        }
        return 0;
    }

    private Timings time(String title, List<Comparison> all, int rounds) throws RunnerException {
        List<Comparison> lines = all.stream()
                .filter(line -> wanted(title) || wanted(line.work()))
                .toList();
        Timings timings = new Timings(lines, rounds);
        if (!lines.isEmpty()) {
            System.out.println(timings.table(title));
        }
        return timings;
    }

    private boolean wanted(String name) {
        return only.matcher(name).find();
    }
}
