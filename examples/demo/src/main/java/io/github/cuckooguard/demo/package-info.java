/** The command line of the demo. */
@NullMarked
package io.github.cuckooguard.demo;

import org.jspecify.annotations.NullMarked;
