package io.github.cuckooguard.caffeine;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.github.cuckooguard.KeyGuard;
import org.jspecify.annotations.Nullable;

/**
 * Wraps a Caffeine cache so that a key which does not exist is never loaded.
 *
 * <p>The wrapper looks in the cache first and asks the guard only on a miss, so an entry that the cache holds is never
 * hidden. A denied key reaches no loader or mapping function, takes no place in the cache, and counts as one miss. Every
 * call that stores a value declares its key to the guard. Closing the guard is left to its owner.
 *
 * <p><b>Absent values.</b> A denied key gives null, or the empty value if the cache's values are declared as {@code
 * Optional}, {@code OptionalInt}, {@code OptionalLong} or {@code OptionalDouble}. If the loader gives anything else for
 * an absent key, pass that placeholder as the last argument. Generic code must also pass {@code Optional.empty()}, since
 * its value type is erased.
 *
 * <p><b>Get or create.</b> The function of {@code get(key, function)} counts as a loader, so it does not run for a
 * denied key. The function of {@code asMap().computeIfAbsent(key, function)} counts as a write: it runs on every miss,
 * with the key declared.
 */
public final class GuardedCaffeine {
    private GuardedCaffeine() {}

    /**
     * Guards a loading cache.
     *
     * @param absent at most one value: what the loader gives for a key that does not exist
     */
    @SafeVarargs
    public static <K, V extends @Nullable Object> LoadingCache<K, V> wrap(
            LoadingCache<K, V> cache, KeyGuard<K> guard, V... absent) {
        return new GuardedLoadingCache<>(cache, Gate.of(cache, guard, AbsentValue.of(absent)));
    }

    /**
     * Guards a cache. The result is a {@link LoadingCache} if {@code cache} is one.
     *
     * @param absent at most one value: what the mapping functions give for a key that does not exist
     */
    @SafeVarargs
    public static <K, V extends @Nullable Object> Cache<K, V> wrap(Cache<K, V> cache, KeyGuard<K> guard, V... absent) {
        return cache instanceof LoadingCache<K, V> loading
                ? wrap(loading, guard, absent)
                : new GuardedCache<>(cache, Gate.of(cache, guard, AbsentValue.of(absent)));
    }

    /**
     * Guards an asynchronous loading cache. Its asynchronous calls never wait for the guard.
     *
     * @param absent at most one value: what the loader gives for a key that does not exist
     */
    @SafeVarargs
    public static <K, V extends @Nullable Object> AsyncLoadingCache<K, V> wrap(
            AsyncLoadingCache<K, V> cache, KeyGuard<K> guard, V... absent) {
        return new GuardedAsyncLoadingCache<>(cache, Gate.of(cache, guard, AbsentValue.of(absent)));
    }

    /**
     * Guards an asynchronous cache. The result is an {@link AsyncLoadingCache} if {@code cache} is one.
     *
     * @param absent at most one value: what the mapping functions give for a key that does not exist
     */
    @SafeVarargs
    public static <K, V extends @Nullable Object> AsyncCache<K, V> wrap(
            AsyncCache<K, V> cache, KeyGuard<K> guard, V... absent) {
        return cache instanceof AsyncLoadingCache<K, V> loading
                ? wrap(loading, guard, absent)
                : new GuardedAsyncCache<>(cache, Gate.of(cache, guard, AbsentValue.of(absent)));
    }
}
