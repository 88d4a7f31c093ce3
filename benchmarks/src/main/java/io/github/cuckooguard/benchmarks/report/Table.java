package io.github.cuckooguard.benchmarks.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.NumberFormat;
import java.util.Locale;

/** A Markdown table under a heading. */
final class Table {
    private final StringBuilder text = new StringBuilder();

    Table(String title, String... columns) {
        text.append("### ").append(title).append("\n\n");
        add(columns);
        text.append("|---".repeat(columns.length)).append("|\n");
    }

    void add(String... cells) {
        text.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }

    /** Three significant digits. */
    static String number(double value) {
        NumberFormat format = NumberFormat.getInstance(Locale.ROOT);
        format.setMaximumFractionDigits(6);
        return format.format(BigDecimal.valueOf(value).round(new MathContext(3)));
    }

    static String time(double nanos) {
        return nanos < 100_000 ? number(nanos) + " ns" : number(nanos / 1e6) + " ms";
    }

    static String verdict(String target, boolean met) {
        return target + (met ? ": met" : ": **missed**");
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
