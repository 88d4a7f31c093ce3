/**
 * The guard's data structures. Not API: the module does not export this package.
 *
 * <p>Everything here works on <em>digests</em>: 64 bits that stand for a key and are never zero. Changes need the
 * caller's lock; methods that say so may run beside them without one.
 */
@NullMarked
package io.github.cuckooguard.internal;

import org.jspecify.annotations.NullMarked;
