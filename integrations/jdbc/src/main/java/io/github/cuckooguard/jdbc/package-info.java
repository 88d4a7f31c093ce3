/** A key source over a database table. Start at {@link io.github.cuckooguard.jdbc.JdbcKeySource}. */
@NullMarked
package io.github.cuckooguard.jdbc;

import org.jspecify.annotations.NullMarked;
