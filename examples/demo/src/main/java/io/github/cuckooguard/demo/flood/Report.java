package io.github.cuckooguard.demo.flood;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The demo's result.
 *
 * @param runs bare Caffeine, negative caching, the guard, and the guard beside churn
 * @param found how many of the lookups are for keys that exist
 * @param churn what went on during the last run
 */
record Report(List<Run> runs, long found, Duration scan, String churn) {
    private static final String ROW = "%-20s %11s %11s %11s %8s %9s %12s%n";

    /** One set-up's tally. {@code wasted} counts the lookups that reached the database and found no row. */
    record Run(
            String name,
            long lookups,
            long queries,
            long wasted,
            Duration time,
            @Nullable Long memory,
            int denied) {}

    int exitStatus() {
        return denied() == 0 ? 0 : 1;
    }

    private int denied() {
        return runs.stream().mapToInt(Run::denied).sum();
    }

    void print(PrintWriter out) {
        out.println();
        out.printf(ROW, "", "", "Database", "...that", "", "Guard", "Existing");
        out.printf(ROW, "", "Lookups", "queries", "found none", "Time", "memory", "keys denied");
        for (Run run : runs) {
            out.printf(
                    ROW,
                    run.name(),
                    count(run.lookups()),
                    count(run.queries()),
                    count(run.wasted()),
                    seconds(run.time()),
                    memory(run.memory()),
                    count(run.denied()));
        }
        Run guarded = runs.get(2);
        long absent = guarded.lookups() - found;
        out.println();
        out.printf("Lookups: %s of keys that exist, %s of absent keys.%n", count(found), count(absent));
        out.printf("The guard's first scan took %s. The last run had %s.%n", seconds(scan), churn);
        if (absent > 0) {
            out.printf(
                    "It kept %s%% of the absent lookups off the database.%n",
                    percent(absent - guarded.wasted(), absent));
        }
        out.println(denied() == 0 ? "No existing key was denied." : "FAILED: existing keys were denied.");
    }

    /** Rounded down, so that 100% means all. */
    private static BigDecimal percent(long part, long whole) {
        return BigDecimal.valueOf(100 * part).divide(BigDecimal.valueOf(whole), 3, RoundingMode.DOWN);
    }

    private static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    private static String seconds(Duration time) {
        return String.format(Locale.ROOT, "%.2f s", time.toNanos() / 1e9);
    }

    private static String memory(@Nullable Long bytes) {
        return bytes == null ? "-" : count((bytes + 999) / 1000) + " kB";
    }
}
