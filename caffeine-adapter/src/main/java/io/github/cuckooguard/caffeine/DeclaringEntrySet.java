package io.github.cuckooguard.caffeine;

import java.util.AbstractMap.SimpleEntry;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Map.Entry;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Predicate;

/** The entries of a map view. {@code setValue} is a put, even of a key that was removed meanwhile. */
final class DeclaringEntrySet<K, V> extends AbstractSet<Entry<K, V>> {
    private final Set<Entry<K, V>> entries;
    private final Writes<K> writes;

    DeclaringEntrySet(Set<Entry<K, V>> entries, Writes<K> writes) {
        this.entries = entries;
        this.writes = writes;
    }

    @Override
    public Iterator<Entry<K, V>> iterator() {
        Iterator<Entry<K, V>> iterator = entries.iterator();
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return iterator.hasNext();
            }

            @Override
            public Entry<K, V> next() {
                return declaring(iterator.next());
            }

            @Override
            public void remove() {
                iterator.remove();
            }
        };
    }

    private Entry<K, V> declaring(Entry<K, V> entry) {
        return new SimpleEntry<>(entry) {
            @Override
            public V setValue(V value) {
                writes.declare(getKey(), value);
                entry.setValue(value);
                return super.setValue(value);
            }
        };
    }

    /** Of unknown size, or a stream would fail when the cache changes under it. */
    @Override
    public Spliterator<Entry<K, V>> spliterator() {
        return Spliterators.spliteratorUnknownSize(
                iterator(), Spliterator.CONCURRENT | Spliterator.DISTINCT | Spliterator.NONNULL);
    }

    @Override
    public boolean removeIf(Predicate<? super Entry<K, V>> filter) {
        return entries.removeIf(filter);
    }

    @Override
    public boolean contains(Object entry) {
        return entries.contains(entry);
    }

    @Override
    public boolean remove(Object entry) {
        return entries.remove(entry);
    }

    @Override
    public void clear() {
        entries.clear();
    }

    @Override
    public int size() {
        return entries.size();
    }
}
