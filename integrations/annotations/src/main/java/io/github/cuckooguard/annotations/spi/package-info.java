/**
 * What the annotations mean, for those who integrate a container; applications need nothing from here. A container
 * plans each {@link io.github.cuckooguard.annotations.spi.GuardedMethod} at start-up and hands it every call.
 */
@NullMarked
package io.github.cuckooguard.annotations.spi;

import org.jspecify.annotations.NullMarked;
