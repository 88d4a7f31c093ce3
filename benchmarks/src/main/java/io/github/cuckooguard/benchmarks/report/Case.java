package io.github.cuckooguard.benchmarks.report;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** One benchmark method with its parameters. */
record Case(String method, Map<String, String> params, int threads) {
    static Case of(Class<?> benchmark, String method) {
        return new Case(benchmark.getName() + "." + method, Map.of(), 1);
    }

    Case with(String param, Object value) {
        Map<String, String> changed = new HashMap<>(params);
        changed.put(param, value.toString());
        return new Case(method, changed, threads);
    }

    Case onThreads(int count) {
        return new Case(method, params, count);
    }

    /** Nanoseconds for each operation: the median iteration, in new JVMs. */
    double time() throws RunnerException {
        // An iteration lasts at least one call, and a rival's build takes seconds.
        boolean isBuild = method.endsWith(".build");
        // Caffeine's own upkeep thread makes a hit's time differ by a third from one JVM to the next.
        boolean isCacheHit = params.containsKey("form") && params.containsKey("traffic");
        // Pages that are touched for the first time would be charged to whichever contender allocates.
        String heap = Integer.parseInt(params.getOrDefault("size", "0")) > 10_000_000 ? "1200m" : "700m";
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include("^" + Pattern.quote(method) + "$")
                .jvmArgs("-Xms" + heap, "-Xmx" + heap, "-Xmn128m", "-XX:+UseG1GC", "-XX:+AlwaysPreTouch")
                .forks(isCacheHit ? 4 : 1)
                .threads(threads)
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .warmupIterations(isBuild ? 1 : 4)
                .warmupTime(TimeValue.milliseconds(250))
                .measurementIterations(isBuild ? 1 : 5)
                .measurementTime(TimeValue.milliseconds(isBuild ? 1000 : 150))
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        if (Runtime.version().feature() >= 24) {
            // For JMH itself, which would otherwise print a warning from every JVM.
            options.jvmArgsAppend("--sun-misc-unsafe-memory-access=allow");
        }
        params.forEach(options::param);
        return new Runner(options.build())
                .runSingle()
                .getPrimaryResult()
                .getStatistics()
                .getPercentile(50);
    }

    @Override
    public String toString() {
        return method.substring(method.lastIndexOf('.', method.lastIndexOf('.') - 1) + 1) + params;
    }

    static double median(List<Double> values) {
        return values.stream().sorted(Comparator.naturalOrder()).toList().get(values.size() / 2);
    }
}
