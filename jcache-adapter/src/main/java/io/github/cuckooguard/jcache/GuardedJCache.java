package io.github.cuckooguard.jcache;

import static java.util.Objects.requireNonNull;

import io.github.cuckooguard.KeyGuard;
import javax.cache.Cache;

/** Puts a guard in front of a JCache cache. */
public final class GuardedJCache {
    private GuardedJCache() {}

    /**
     * Returns a view of the cache that never loads a denied key, and declares every key that is written through it.
     * Entries that the cache holds are always found.
     *
     * <p>Write only through the result from now on. Closing it closes the delegate; the guard stays open, and is the
     * caller's to close. {@code unwrap(KeyGuard.class)} returns the guard.
     *
     * @throws javax.cache.CacheException if the cache's keys are of another class than the guard's
     */
    public static <K, V> Cache<K, V> wrap(Cache<K, V> delegate, KeyGuard<K> guard) {
        requireNonNull(delegate, "delegate");
        requireNonNull(guard, "guard");
        return new GuardedCache<>(delegate, delegate.getCacheManager(), guard, () -> {});
    }
}
