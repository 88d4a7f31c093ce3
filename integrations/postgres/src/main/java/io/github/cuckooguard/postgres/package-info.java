/** A feed of the keys that anyone writes to a PostgreSQL table. Start at {@link PostgresKeyLog}. */
@NullMarked
package io.github.cuckooguard.postgres;

import org.jspecify.annotations.NullMarked;
