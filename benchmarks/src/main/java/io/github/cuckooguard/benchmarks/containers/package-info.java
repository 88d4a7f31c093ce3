/** A repository bean in each container, behind the guard or behind an interceptor that does nothing. */
@NullMarked
package io.github.cuckooguard.benchmarks.containers;

import org.jspecify.annotations.NullMarked;
