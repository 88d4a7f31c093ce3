/** An Ehcache program that imports nothing from Cuckoo Guard, and gains a guard by configuration alone. */
@NullMarked
package io.github.cuckooguard.examples.ehcache;

import org.jspecify.annotations.NullMarked;
