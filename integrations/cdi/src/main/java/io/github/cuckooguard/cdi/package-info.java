/** Qualifiers by which a CDI application supplies key sources and caches, and injects guards and guarded caches. */
@NullMarked
package io.github.cuckooguard.cdi;

import org.jspecify.annotations.NullMarked;
