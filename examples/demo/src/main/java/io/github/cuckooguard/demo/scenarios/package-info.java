/** Steps the real filter through its operations on a tiny table, and draws each step. */
@NullMarked
package io.github.cuckooguard.demo.scenarios;

import org.jspecify.annotations.NullMarked;
