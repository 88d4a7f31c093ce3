/** Sends the same lookups to a database with and without a guard, and compares the runs. */
@NullMarked
package io.github.cuckooguard.demo.flood;

import org.jspecify.annotations.NullMarked;
