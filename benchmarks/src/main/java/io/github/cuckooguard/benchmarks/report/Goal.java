package io.github.cuckooguard.benchmarks.report;

import static io.github.cuckooguard.benchmarks.report.Table.number;

/** How the guard's figure is compared with another, and the target if there is one. */
record Goal(Kind kind, double bound) {
    enum Kind {
        FASTER,
        COSTS,
        ADDS
    }

    static final Goal SHOW_FASTER = faster(Double.NaN);
    static final Goal SHOW_COST = costs(Double.NaN);

    /** At least this many times as fast. */
    static Goal faster(double times) {
        return new Goal(Kind.FASTER, times);
    }

    /** At most this many times the time or the memory. */
    static Goal costs(double times) {
        return new Goal(Kind.COSTS, times);
    }

    /** At most this many nanoseconds more. */
    static Goal adds(double nanos) {
        return new Goal(Kind.ADDS, nanos);
    }

    String result(double ours, double other) {
        double value = value(ours, other);
        return switch (kind) {
            case FASTER -> number(value) + "x faster";
            case COSTS -> number(value) + "x the cost";
            case ADDS -> number(Math.abs(value)) + (value < 0 ? " ns less" : " ns more");
        };
    }

    String verdict(double ours, double other) {
        if (Double.isNaN(bound)) {
            return "";
        }
        double value = value(ours, other);
        return Table.verdict(
                number(bound) + (kind == Kind.ADDS ? " ns" : "x"),
                kind == Kind.FASTER ? value >= bound : value <= bound);
    }

    private double value(double ours, double other) {
        return switch (kind) {
            case FASTER -> other / ours;
            case COSTS -> ours / other;
            case ADDS -> ours - other;
        };
    }
}
