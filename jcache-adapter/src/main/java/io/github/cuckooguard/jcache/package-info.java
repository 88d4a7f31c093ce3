/**
 * Guards in front of JCache (JSR-107) caches: by configuration with
 * {@link io.github.cuckooguard.jcache.GuardedCachingProvider}, or in code with
 * {@link io.github.cuckooguard.jcache.GuardedJCache}.
 */
@NullMarked
package io.github.cuckooguard.jcache;

import org.jspecify.annotations.NullMarked;
