/** Guarded repository methods on Weld SE, with Narayana and H2. */
@NullMarked
package io.github.cuckooguard.examples.weld;

import org.jspecify.annotations.NullMarked;
