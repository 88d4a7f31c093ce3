package io.github.cuckooguard.jcache;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeyWrite;
import java.util.ArrayList;
import java.util.List;
import javax.cache.processor.EntryProcessor;
import javax.cache.processor.MutableEntry;
import org.jspecify.annotations.Nullable;

/**
 * An entry processor for one {@code invoke} or {@code invokeAll}. It keeps {@code getValue} from loading a denied key,
 * and declares a key only when the processor sets its value, so that a flood of reads adds nothing to the filter. The
 * provider calls its writer after the processor has returned, so the write stays open until {@link #close}.
 */
final class GuardedProcessor<K, V, T> implements EntryProcessor<K, V, T>, AutoCloseable {
    private final EntryProcessor<K, V, T> processor;
    private final KeyGuard<K> guard;
    private final Writes<K, V> writes;
    private final boolean loads;

    // Guarded by this: a provider may process entries on several threads.
    private final List<K> written = new ArrayList<>();
    private final List<K> removed = new ArrayList<>();
    private @Nullable KeyWrite<K> write;

    GuardedProcessor(EntryProcessor<K, V, T> processor, KeyGuard<K> guard, Writes<K, V> writes, boolean loads) {
        this.processor = processor;
        this.guard = guard;
        this.writes = writes;
        this.loads = loads;
    }

    @Override
    public T process(MutableEntry<K, V> entry, Object... arguments) {
        return processor.process(new GuardedEntry(entry), arguments);
    }

    private synchronized void declare(K key) {
        if (write == null) {
            write = guard.beginWrite(key);
        } else {
            write.declare(key);
        }
        written.add(key);
    }

    private synchronized void noteRemoved(K key) {
        removed.add(key);
    }

    @Override
    public synchronized void close() {
        if (write != null) {
            writes.end(write, written);
        }
        removed.forEach(guard::deleted);
    }

    private final class GuardedEntry implements MutableEntry<K, V> {
        private final MutableEntry<K, V> entry;
        /** The provider's entry knows its value, and will not load. */
        private boolean known;

        private boolean absent;

        GuardedEntry(MutableEntry<K, V> entry) {
            this.entry = entry;
        }

        @Override
        public @Nullable V getValue() {
            if (known || entry.exists()) {
                return entry.getValue();
            }
            // Asked under the entry's lock, not once for a whole invokeAll: a stale "absent" could overwrite a new row.
            K key = entry.getKey();
            if (absent || !guard.mightExist(key)) {
                absent = true;
                return null;
            }
            V value = entry.getValue();
            known = true;
            if (loads) {
                guard.recordLoad(key, value != null);
            }
            return value;
        }

        @Override
        public void setValue(V value) {
            declare(entry.getKey());
            entry.setValue(value);
            known = true;
        }

        @Override
        public void remove() {
            entry.remove();
            // After setValue and remove, Caffeine's entry is as new, and would load.
            known = false;
            absent = true;
            noteRemoved(entry.getKey());
        }

        @Override
        public boolean exists() {
            return entry.exists();
        }

        @Override
        public K getKey() {
            return entry.getKey();
        }

        @Override
        public <U> U unwrap(Class<U> type) {
            U inner = entry.unwrap(type);
            // The provider's own entry can be written to.
            declare(entry.getKey());
            return inner;
        }
    }
}
