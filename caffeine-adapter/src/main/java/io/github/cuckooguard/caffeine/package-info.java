/** Puts a key guard in front of a Caffeine cache; start at {@link io.github.cuckooguard.caffeine.GuardedCaffeine}. */
@NullMarked
package io.github.cuckooguard.caffeine;

import org.jspecify.annotations.NullMarked;
