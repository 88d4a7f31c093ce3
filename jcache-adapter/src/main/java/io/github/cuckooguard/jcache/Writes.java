package io.github.cuckooguard.jcache;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeyWrite;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import javax.cache.Cache;
import javax.cache.configuration.Factory;
import javax.cache.configuration.MutableCacheEntryListenerConfiguration;
import javax.cache.event.CacheEntryCreatedListener;
import javax.cache.event.CacheEntryEvent;
import javax.cache.event.CacheEntryUpdatedListener;
import org.jspecify.annotations.Nullable;

/** Declares the keys that are written to one cache. */
final class Writes<K, V> {
    private static final System.Logger LOG = System.getLogger(Writes.class.getPackageName());

    private final Cache<K, V> delegate;
    private final KeyGuard<K> guard;
    private final boolean reachSource;
    private final @Nullable WriteBehindHold<K> hold;
    private boolean watching;
    private boolean suspended;

    Writes(Cache<K, V> delegate, KeyGuard<K> guard, CacheTraits traits) {
        this.delegate = delegate;
        this.guard = guard;
        reachSource = traits.writes();
        hold = traits.queue() == null ? null : new WriteBehindHold<>(guard, traits.queue());
    }

    void run(K key, Runnable write) {
        boolean unused = call(key, returning(write));
    }

    void runAll(Collection<? extends K> keys, Runnable write) {
        boolean unused = callAll(keys, returning(write));
    }

    <T> T call(K key, Supplier<T> write) {
        return key == null ? write.get() : inside(guard.beginWrite(key), List.of(key), write);
    }

    <T> T callAll(Collection<? extends K> keys, Supplier<T> write) {
        // A provider may write the other keys before it rejects a null one.
        List<K> declared = new ArrayList<>(keys);
        declared.removeIf(key -> key == null);
        return inside(guard.beginWriteAll(declared), declared, write);
    }

    private <T> T inside(KeyWrite<K> open, List<K> keys, Supplier<T> write) {
        try {
            return write.get();
        } finally {
            end(open, keys);
        }
    }

    private static Supplier<Boolean> returning(Runnable write) {
        return () -> {
            write.run();
            return true;
        };
    }

    /** The provider has returned or thrown. Its writer may have joined an outer transaction, so no outcome is known. */
    void end(KeyWrite<K> write, List<K> keys) {
        try (write) {
            if (hold != null) {
                hold.untilWritten(keys);
            }
        }
    }

    /**
     * From now on, also declares the keys of writes that go straight to the delegate. The event comes after the row is
     * written but before the writing call returns. It costs each put and load a listener call, so it starts only once
     * the application has a way past the wrapper.
     */
    synchronized void watchDelegate() {
        if (watching || !reachSource) {
            return;
        }
        watching = true;
        Factory<Watcher> factory = Watcher::new;
        try {
            delegate.registerCacheEntryListener(
                    new MutableCacheEntryListenerConfiguration<>(factory, null, false, true));
        } catch (RuntimeException e) {
            if (!delegate.isClosed()) {
                suspended = true;
                guard.suspend();
                LOG.log(
                        Level.WARNING,
                        "The guard of cache '" + delegate.getName() + "' is suspended: the application can reach the"
                                + " provider's own cache, and the provider refused a listener for writes to it",
                        e);
            }
        }
    }

    /** The delegate is closed, so nothing more is written to it. */
    synchronized void close() {
        if (suspended) {
            suspended = false;
            guard.resume();
        }
    }

    private final class Watcher implements CacheEntryCreatedListener<K, V>, CacheEntryUpdatedListener<K, V> {
        @Override
        public void onCreated(Iterable<CacheEntryEvent<? extends K, ? extends V>> events) {
            List<K> keys = new ArrayList<>();
            events.forEach(event -> keys.add(event.getKey()));
            end(guard.beginWriteAll(keys), keys);
        }

        @Override
        public void onUpdated(Iterable<CacheEntryEvent<? extends K, ? extends V>> events) {
            onCreated(events);
        }
    }
}
