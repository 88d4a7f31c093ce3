/** The JMH benchmarks: one class for each interface that users call. */
@NullMarked
package io.github.cuckooguard.benchmarks;

import org.jspecify.annotations.NullMarked;
