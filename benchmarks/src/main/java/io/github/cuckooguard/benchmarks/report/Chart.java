package io.github.cuckooguard.benchmarks.report;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The README's chart: bars of time for the guard and its rivals, with a scale for each kind of work. */
final class Chart {
    private static final List<String> WORKS =
            List.of(Plan.SMALL_LOOKUP, Plan.TEXT_LOOKUP, Plan.BULK_LOOKUP, Plan.REBUILD);
    private static final String OURS = "Cuckoo Guard";
    private static final int LINE = 22;
    private static final int LEFT = 140;
    private static final int LONGEST = 440;

    private final StringBuilder body = new StringBuilder();
    private int y = 26;

    private Chart() {}

    static String of(Timings timings) {
        Chart chart = new Chart();
        chart.text(16, "fill=\"#57606a\"", "Time in one run; shorter is better");
        WORKS.forEach(work -> chart.group(work, timings));
        return """
                <svg xmlns="http://www.w3.org/2000/svg" width="680" height="%d" font-family="sans-serif" font-size="13">
                <title>The guard's speed beside its rivals</title>
                <rect width="100%%" height="100%%" fill="#fff"/>
                %s</svg>
                """.formatted(chart.y + LINE, chart.body);
    }

    private void group(String work, Timings timings) {
        Map<String, Double> times = new LinkedHashMap<>();
        for (Comparison line : timings.linesOf(work)) {
            if (line.goal().kind() == Goal.Kind.FASTER) {
                times.put(OURS, timings.of(line.ours()));
                times.put(line.otherName(), timings.of(line.other()));
            }
        }
        double slowest = times.values().stream().max(Comparator.naturalOrder()).orElse(1.0);
        y += LINE * 3 / 2;
        text(16, "font-weight=\"bold\"", work.replace("`", ""));
        times.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .forEach(bar -> bar(bar.getKey(), bar.getValue(), (int) Math.ceil(LONGEST * bar.getValue() / slowest)));
    }

    private void bar(String name, double nanos, int width) {
        y += LINE;
        text(LEFT - 8, "text-anchor=\"end\"", name);
        body.append(String.format(
                Locale.ROOT,
                "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"15\" fill=\"%s\"/>%n",
                LEFT,
                y - 12,
                width,
                name.equals(OURS) ? "#0969da" : "#afb8c1"));
        text(LEFT + width + 6, "fill=\"#57606a\"", Table.time(nanos));
    }

    private void text(int x, String style, String words) {
        body.append(String.format(Locale.ROOT, "<text x=\"%d\" y=\"%d\" %s>%s</text>%n", x, y, style, words));
    }
}
