package io.github.cuckooguard.benchmarks.report;

/** One line of the report: the guard at some work, beside something else. */
record Comparison(String work, Case ours, String otherName, Case other, Goal goal) {}
