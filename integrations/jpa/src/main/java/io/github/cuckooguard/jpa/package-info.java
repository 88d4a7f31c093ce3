/** Declares the keys of JPA entities to their guards, however the entities come to be written. */
@NullMarked
package io.github.cuckooguard.jpa;

import org.jspecify.annotations.NullMarked;
