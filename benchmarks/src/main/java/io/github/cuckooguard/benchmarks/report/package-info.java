/** Runs the benchmarks row by row, and writes the table and the chart. */
@NullMarked
package io.github.cuckooguard.benchmarks.report;

import org.jspecify.annotations.NullMarked;
