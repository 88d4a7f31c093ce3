/** Annotations that put a guard in front of repository methods. They mean the same in CDI and in Spring. */
@NullMarked
package io.github.cuckooguard.annotations;

import org.jspecify.annotations.NullMarked;
