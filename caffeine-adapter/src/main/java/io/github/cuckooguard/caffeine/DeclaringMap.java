package io.github.cuckooguard.caffeine;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentMap;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A cache's map view. It never loads, so it never asks the guard; each call that stores a value declares the key. */
final class DeclaringMap<K, V> implements ConcurrentMap<K, V> {
    private final ConcurrentMap<K, V> map;
    private final Writes<K> writes;

    DeclaringMap(ConcurrentMap<K, V> map, Writes<K> writes) {
        this.map = map;
        this.writes = writes;
    }

    @Override
    public Set<Entry<K, V>> entrySet() {
        return new DeclaringEntrySet<>(map.entrySet(), writes);
    }

    @Override
    public @Nullable V put(K key, V value) {
        writes.declare(key, value);
        return map.put(key, value);
    }

    @Override
    public void putAll(Map<? extends K, ? extends V> entries) {
        writes.declareAll(entries);
        map.putAll(entries);
    }

    @Override
    public @Nullable V putIfAbsent(K key, V value) {
        writes.declare(key, value);
        return map.putIfAbsent(key, value);
    }

    @Override
    public @Nullable V replace(K key, V value) {
        writes.declare(key, value);
        return map.replace(key, value);
    }

    @Override
    public boolean replace(K key, V expected, V value) {
        writes.declare(key, value);
        return map.replace(key, expected, value);
    }

    @Override
    public void replaceAll(BiFunction<? super K, ? super V, ? extends V> function) {
        map.replaceAll(writes.declaring(function));
    }

    @Override
    public @Nullable V computeIfAbsent(K key, Function<? super K, ? extends @Nullable V> function) {
        requireNonNull(function);
        return map.computeIfAbsent(key, k -> writes.computing(k, () -> function.apply(k)));
    }

    @Override
    public @Nullable V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends @Nullable V> function) {
        return map.computeIfPresent(key, writes.declaring(function));
    }

    @Override
    public @Nullable V compute(K key, BiFunction<? super K, ? super @Nullable V, ? extends @Nullable V> function) {
        return map.compute(key, writes.declaring(function));
    }

    @Override
    public @Nullable V merge(K key, V value, BiFunction<? super V, ? super V, ? extends @Nullable V> function) {
        requireNonNull(function);
        writes.declare(key, value);
        return map.merge(key, value, (old, given) -> writes.computing(key, () -> function.apply(old, given)));
    }

    @Override
    public @Nullable V get(Object key) {
        return map.get(key);
    }

    @Override
    public boolean containsKey(Object key) {
        return map.containsKey(key);
    }

    @Override
    public boolean containsValue(Object value) {
        return map.containsValue(value);
    }

    @Override
    public @Nullable V remove(Object key) {
        return map.remove(key);
    }

    @Override
    public boolean remove(Object key, Object value) {
        return map.remove(key, value);
    }

    @Override
    public void clear() {
        map.clear();
    }

    @Override
    public int size() {
        return map.size();
    }

    @Override
    public boolean isEmpty() {
        return map.isEmpty();
    }

    @Override
    public Set<K> keySet() {
        return map.keySet();
    }

    @Override
    public Collection<V> values() {
        return map.values();
    }

    @Override
    public void forEach(BiConsumer<? super K, ? super V> action) {
        map.forEach(action);
    }

    @Override
    public int hashCode() {
        return map.hashCode();
    }

    @Override
    public String toString() {
        return map.toString();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this || map.equals(other);
    }
}
