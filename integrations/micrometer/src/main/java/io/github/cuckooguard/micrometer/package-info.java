/** A guard's statistics as Micrometer meters. */
@NullMarked
package io.github.cuckooguard.micrometer;

import org.jspecify.annotations.NullMarked;
