/** Two instances of a shop and a plain SQL session, writing to one PostgreSQL table. */
@NullMarked
package io.github.cuckooguard.examples.twoinstances;

import org.jspecify.annotations.NullMarked;
