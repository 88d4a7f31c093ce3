/** The keys, the filters that compete, and what runs beside them. */
@NullMarked
package io.github.cuckooguard.benchmarks.workload;

import org.jspecify.annotations.NullMarked;
