package io.github.cuckooguard.jcache;

import io.github.cuckooguard.GuardMode;
import io.github.cuckooguard.KeyGuard;
import java.io.Serializable;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.CacheManager;
import javax.cache.configuration.CacheEntryListenerConfiguration;
import javax.cache.integration.CompletionListener;
import javax.cache.processor.EntryProcessor;
import javax.cache.processor.EntryProcessorResult;
import org.jspecify.annotations.Nullable;

/**
 * A cache with a guard in front.
 *
 * <p>A denial is final only once the cache has said no as well: it may hold keys that the source lacks (a put with no
 * writer, a disk tier after a restart, extra keys from a bulk load). Asking it also makes the provider's own check for a
 * closed cache. Null arguments go straight to the provider, which rejects them.
 */
final class GuardedCache<K, V> extends ForwardingCache<K, V> {
    private final KeyGuard<K> guard;
    private final CacheTraits traits;
    private final Writes<K, V> writes;
    private final Misses<K, V> misses;
    private final SingleReads<K, V> reads;
    private final Runnable onRelease;
    private final AtomicBoolean released = new AtomicBoolean();

    GuardedCache(Cache<K, V> delegate, CacheManager manager, KeyGuard<K> guard, Runnable onRelease) {
        super(delegate, manager);
        this.guard = guard;
        this.onRelease = onRelease;
        traits = CacheTraits.of(delegate);
        Class<?> guardKeys = guard.keyType().keyClass();
        if (!traits.keyClass().isAssignableFrom(guardKeys) && !guardKeys.isAssignableFrom(traits.keyClass())) {
            throw new CacheException("Cache '" + delegate.getName() + "' has keys of "
                    + traits.keyClass().getName() + ", but its guard's source has keys of " + guardKeys.getName()
                    + ". Give the source the cache's key type");
        }
        writes = new Writes<>(delegate, guard, traits);
        if (traits.hasListeners()) {
            writes.watchDelegate();
        }
        misses = Misses.of(delegate);
        reads = new SingleReads<>(delegate, guard, traits, misses);
    }

    @Override
    public @Nullable V get(K key) {
        return key == null ? delegate.get(key) : reads.get(key);
    }

    @Override
    public Map<K, V> getAll(Set<? extends K> keys) {
        if (hasNull(keys)) {
            return delegate.getAll(keys);
        }
        boolean shadow = guard.mode() == GuardMode.SHADOW;
        Collection<? extends K> asked =
                shadow ? keys.stream().filter(key -> !delegate.containsKey(key)).toList() : keys;
        List<K> candidates = guard.candidates(asked);
        Set<? extends K> passed = candidates.size() == asked.size() ? keys : withHeld(keys, candidates);
        Map<K, V> found = delegate.getAll(passed);
        if (passed != keys) {
            keys.stream().filter(key -> !passed.contains(key)).forEach(misses::count);
        }
        if (traits.loads()) {
            for (K key : candidates) {
                boolean present = found.get(key) != null;
                if (shadow || !present) {
                    guard.recordLoad(key, present);
                }
            }
        }
        return found;
    }

    @Override
    public void loadAll(Set<? extends K> keys, boolean replaceExisting, @Nullable CompletionListener listener) {
        if (hasNull(keys)) {
            delegate.loadAll(keys, replaceExisting, listener);
            return;
        }
        List<K> candidates = guard.candidates(keys);
        Set<? extends K> passed = candidates.size() == keys.size() ? keys : withHeld(keys, candidates);
        if (passed == keys || !passed.isEmpty()) {
            delegate.loadAll(passed, replaceExisting, listener);
        } else if (listener != null) {
            // Caffeine would call the loader with no keys.
            listener.onCompletion();
        }
    }

    /** The candidates and the keys that the cache holds, in the caller's order. */
    private Set<K> withHeld(Set<? extends K> keys, List<K> candidates) {
        Set<K> passed = new LinkedHashSet<>();
        int next = 0;
        for (K key : keys) {
            if (next < candidates.size() && key.equals(candidates.get(next))) {
                next++;
                passed.add(key);
            } else if (delegate.containsKey(key)) {
                passed.add(key);
            }
        }
        // A set that iterated in another order this time must not lose a candidate.
        passed.addAll(candidates.subList(next, candidates.size()));
        return passed;
    }

    private static boolean hasNull(@Nullable Set<?> keys) {
        if (keys == null) {
            return true;
        }
        for (Object key : keys) {
            if (key == null) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void put(K key, V value) {
        writes.run(key, () -> delegate.put(key, value));
    }

    @Override
    public void putAll(Map<? extends K, ? extends V> map) {
        writes.runAll(map == null ? Set.of() : map.keySet(), () -> delegate.putAll(map));
    }

    @Override
    public @Nullable V getAndPut(K key, V value) {
        return writes.call(key, () -> delegate.getAndPut(key, value));
    }

    @Override
    public boolean putIfAbsent(K key, V value) {
        return writes.call(key, () -> delegate.putIfAbsent(key, value));
    }

    // A replace touches only cached keys, but its writer may bring back a row that has been deleted meanwhile.

    @Override
    public boolean replace(K key, V oldValue, V newValue) {
        return writes.call(key, () -> delegate.replace(key, oldValue, newValue));
    }

    @Override
    public boolean replace(K key, V value) {
        return writes.call(key, () -> delegate.replace(key, value));
    }

    @Override
    public @Nullable V getAndReplace(K key, V value) {
        return writes.call(key, () -> delegate.getAndReplace(key, value));
    }

    @Override
    public boolean remove(K key) {
        boolean removed = delegate.remove(key);
        guard.deleted(key);
        return removed;
    }

    @Override
    public boolean remove(K key, V oldValue) {
        boolean removed = delegate.remove(key, oldValue);
        if (removed) {
            guard.deleted(key);
        }
        return removed;
    }

    @Override
    public @Nullable V getAndRemove(K key) {
        V value = delegate.getAndRemove(key);
        guard.deleted(key);
        return value;
    }

    @Override
    public void removeAll(Set<? extends K> keys) {
        delegate.removeAll(keys);
        keys.forEach(guard::deleted);
    }

    @Override
    public Iterator<Entry<K, V>> iterator() {
        Iterator<Entry<K, V>> entries = delegate.iterator();
        return new Iterator<>() {
            private @Nullable Entry<K, V> last;

            @Override
            public boolean hasNext() {
                return entries.hasNext();
            }

            @Override
            public Entry<K, V> next() {
                last = entries.next();
                return last;
            }

            @Override
            public void remove() {
                entries.remove();
                if (last != null) {
                    guard.deleted(last.getKey());
                }
            }
        };
    }

    @Override
    public <T> T invoke(K key, EntryProcessor<K, V, T> processor, Object... arguments) {
        return process(Collections.singleton(key), processor, actual -> delegate.invoke(key, actual, arguments));
    }

    @Override
    public <T> Map<K, EntryProcessorResult<T>> invokeAll(
            Set<? extends K> keys, EntryProcessor<K, V, T> processor, Object... arguments) {
        return process(keys, processor, actual -> delegate.invokeAll(keys, actual, arguments));
    }

    private <T, R> R process(
            Set<? extends K> keys, EntryProcessor<K, V, T> processor, Function<EntryProcessor<K, V, T>, R> call) {
        if (processor == null || hasNull(keys)) {
            return call.apply(processor);
        }
        if (processor instanceof Serializable && !traits.local()) {
            // The provider may send the processor to another JVM, where it could write any of its keys unseen.
            return writes.callAll(keys, () -> call.apply(processor));
        }
        try (var guarded = new GuardedProcessor<>(processor, guard, writes, traits.loads())) {
            return call.apply(guarded);
        }
    }

    @Override
    public void registerCacheEntryListener(CacheEntryListenerConfiguration<K, V> listener) {
        delegate.registerCacheEntryListener(listener);
        // The source of each event is the delegate.
        exposed();
    }

    @Override
    public <T> T unwrap(Class<T> type) {
        return type == KeyGuard.class ? type.cast(guard) : super.unwrap(type);
    }

    @Override
    void exposed() {
        writes.watchDelegate();
    }

    @Override
    void release() {
        if (released.compareAndSet(false, true)) {
            misses.close();
            writes.close();
            onRelease.run();
        }
    }
}
