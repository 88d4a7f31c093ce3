/** Private database servers for tests and examples, started from the installed binaries. */
@NullMarked
package io.github.cuckooguard.testing;

import org.jspecify.annotations.NullMarked;
