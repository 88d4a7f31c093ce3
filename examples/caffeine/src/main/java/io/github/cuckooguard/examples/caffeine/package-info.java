/** A Caffeine cache of an H2 table, with a guard in front. */
@NullMarked
package io.github.cuckooguard.examples.caffeine;

import org.jspecify.annotations.NullMarked;
