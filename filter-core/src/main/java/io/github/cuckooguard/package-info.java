/**
 * Answers lookups of keys that do not exist, and never denies one that does. Start at {@link
 * io.github.cuckooguard.KeyGuard}.
 */
@NullMarked
package io.github.cuckooguard;

import org.jspecify.annotations.NullMarked;
