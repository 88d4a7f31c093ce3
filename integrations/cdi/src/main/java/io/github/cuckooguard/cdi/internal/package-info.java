/** The beans behind the qualifiers and annotations. Public only because containers require it. */
@NullMarked
package io.github.cuckooguard.cdi.internal;

import org.jspecify.annotations.NullMarked;
