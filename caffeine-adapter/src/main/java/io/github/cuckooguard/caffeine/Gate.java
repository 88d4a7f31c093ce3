package io.github.cuckooguard.caffeine;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Cache;
import io.github.cuckooguard.KeyGuard;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The steps of a guarded lookup that all kinds of cache share.
 *
 * <p>Caffeine's statistics shape the first step. Its only read that does not load and yet counts a hit also counts a
 * miss, and the load that follows would count that miss again. So a cache without statistics is read once, through its
 * map view, and a cache with statistics is first asked quietly whether it holds the key and then given the one call that
 * counts. Either way a hit is an access: it feeds eviction, expiry and refresh.
 */
final class Gate<K, V extends @Nullable Object> {
    private final KeyGuard<K> guard;
    private final Cache<K, V> cache;
    private final Map<K, ?> entries;
    private final @Nullable V absent;
    private final boolean recordsStats;

    private Gate(KeyGuard<K> guard, Cache<K, V> cache, Map<K, ?> entries, @Nullable V absent) {
        this.guard = requireNonNull(guard, "guard");
        this.cache = cache;
        this.entries = entries;
        this.absent = absent;
        this.recordsStats = cache.policy().isRecordingStats();
    }

    static <K, V extends @Nullable Object> Gate<K, V> of(Cache<K, V> cache, KeyGuard<K> guard, @Nullable V absent) {
        return new Gate<>(guard, cache, cache.asMap(), absent);
    }

    static <K, V extends @Nullable Object> Gate<K, V> of(
            AsyncCache<K, V> cache, KeyGuard<K> guard, @Nullable V absent) {
        return new Gate<>(guard, cache.synchronous(), cache.asMap(), absent);
    }

    KeyGuard<K> guard() {
        return guard;
    }

    /** Whether reading {@code view} is all that a hit needs, and finds every entry that the cache holds. */
    @SuppressWarnings("ReferenceEquality") // an asynchronous cache's synchronous view omits loads in flight
    boolean readsThrough(Map<K, ?> view) {
        return !recordsStats && view == entries;
    }

    /** Whether the cache has an entry or a future for the key. Counts as neither a request nor an access. */
    boolean holds(K key) {
        return entries.containsKey(key);
    }

    @SuppressWarnings("NullAway") // where the loader gives null, V is a nullable type
    V absent() {
        return absent;
    }

    /** Counts a denied key as a miss and gives its answer. An entry that arrived meanwhile still wins. */
    V denied(K key) {
        V arrived = recordsStats ? cache.getIfPresent(key) : null;
        return arrived == null ? absent() : arrived;
    }

    /** Tells the guard what the load of an admitted key found. */
    void loaded(K key, @Nullable V value) {
        guard.recordLoad(key, value != null && !Objects.equals(absent, value));
    }
}
