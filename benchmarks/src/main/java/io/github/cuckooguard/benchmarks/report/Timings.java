package io.github.cuckooguard.benchmarks.report;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;

/** The times of some comparisons. */
final class Timings {
    private final List<Comparison> lines;
    private final Map<Case, List<Double>> times = new HashMap<>();

    /** Times each case once in each round, next to its rivals, so that a slow spell of the machine meets them alike. */
    Timings(List<Comparison> lines, int rounds) throws RunnerException {
        this.lines = lines;
        List<Case> cases = lines.stream()
                .flatMap(line -> Stream.of(line.ours(), line.other()))
                .distinct()
                .toList();
        for (int step = 0; step < rounds * cases.size(); step++) {
            Case next = cases.get(step % cases.size());
            double time = next.time();
            times.computeIfAbsent(next, unused -> new ArrayList<>()).add(time);
            System.err.printf("%d/%d %s: %s%n", step + 1, rounds * cases.size(), next, Table.time(time));
        }
    }

    List<Comparison> linesOf(String work) {
        return lines.stream().filter(line -> line.work().equals(work)).toList();
    }

    double of(Case timed) {
        return Case.median(requireNonNull(times.get(timed)));
    }

    Table table(String title) {
        Table table = new Table(title, "Work", "Guard", "Against", "Its time", "Result", "Target");
        for (Comparison line : lines) {
            double ours = of(line.ours());
            double other = of(line.other());
            table.add(
                    line.work(),
                    Table.time(ours),
                    line.otherName(),
                    Table.time(other),
                    line.goal().result(ours, other),
                    line.goal().verdict(ours, other));
        }
        return table;
    }
}
