package io.github.cuckooguard.jcache;

import io.github.cuckooguard.GuardMode;
import io.github.cuckooguard.KeyGuard;
import javax.cache.Cache;
import org.jspecify.annotations.Nullable;

/**
 * The path of {@code get}. A key is absent only if the guard and the cache both say so; they are asked in the order
 * that makes a hit cheapest.
 */
final class SingleReads<K, V> {
    private final Cache<K, V> delegate;
    private final KeyGuard<K> guard;
    private final Misses<K, V> misses;
    private final boolean loads;
    private final boolean neverLoads;
    private final boolean peeks;
    private final boolean onHeap;

    SingleReads(Cache<K, V> delegate, KeyGuard<K> guard, CacheTraits traits, Misses<K, V> misses) {
        this.delegate = delegate;
        this.guard = guard;
        this.misses = misses;
        loads = traits.loads();
        neverLoads = traits.local() && !loads;
        peeks = CaffeinePeek.worksOn(delegate);
        onHeap = traits.onHeap();
    }

    @Nullable
    V get(K key) {
        if (peeks && misses.canTakeBack()) {
            V value = CaffeinePeek.get(delegate, key);
            if (value != null || !guard.mightExist(key)) {
                return value;
            }
            // The load counts this miss again.
            misses.takeBack();
            return load(key);
        }
        if (neverLoads) {
            return plainGet(key);
        }
        // Shadow mode must tell a loaded value from a cached one.
        return onHeap || guard.mode() == GuardMode.SHADOW ? cacheFirst(key) : guardFirst(key);
    }

    /** There is no load to save, so the guard only counts. */
    private @Nullable V plainGet(K key) {
        V value = delegate.get(key);
        if (value == null) {
            boolean unused = guard.mightExist(key);
        }
        return value;
    }

    private @Nullable V cacheFirst(K key) {
        if (delegate.containsKey(key)) {
            return delegate.get(key);
        }
        return guard.mightExist(key) ? load(key) : deny(key);
    }

    /** For a cache whose {@code containsKey} goes off the heap, to a disk or over a network. */
    private @Nullable V guardFirst(K key) {
        if (guard.mightExist(key)) {
            return load(key);
        }
        return delegate.containsKey(key) ? delegate.get(key) : deny(key);
    }

    private @Nullable V load(K key) {
        V value = delegate.get(key);
        if (loads && (value == null || guard.mode() == GuardMode.SHADOW)) {
            guard.recordLoad(key, value != null);
        }
        return value;
    }

    private @Nullable V deny(K key) {
        misses.count(key);
        return null;
    }
}
