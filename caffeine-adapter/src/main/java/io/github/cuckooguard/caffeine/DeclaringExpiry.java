package io.github.cuckooguard.caffeine;

import com.github.benmanes.caffeine.cache.Policy.CacheEntry;
import com.github.benmanes.caffeine.cache.Policy.VarExpiration;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Variable expiry whose puts declare their keys. The inherited {@code Duration} forms end in the methods here. */
final class DeclaringExpiry<K, V> implements VarExpiration<K, V> {
    private final VarExpiration<K, V> expiry;
    private final Writes<K> writes;

    DeclaringExpiry(VarExpiration<K, V> expiry, Writes<K> writes) {
        this.expiry = expiry;
        this.writes = writes;
    }

    @Override
    public @Nullable V put(K key, V value, long duration, TimeUnit unit) {
        writes.declare(key, value);
        return expiry.put(key, value, duration, unit);
    }

    @Override
    public @Nullable V putIfAbsent(K key, V value, long duration, TimeUnit unit) {
        writes.declare(key, value);
        return expiry.putIfAbsent(key, value, duration, unit);
    }

    @Override
    public @Nullable V compute(
            K key, BiFunction<? super K, ? super @Nullable V, ? extends @Nullable V> function, Duration duration) {
        return expiry.compute(key, writes.declaring(function), duration);
    }

    @Override
    public OptionalLong getExpiresAfter(K key, TimeUnit unit) {
        return expiry.getExpiresAfter(key, unit);
    }

    @Override
    public void setExpiresAfter(K key, long duration, TimeUnit unit) {
        expiry.setExpiresAfter(key, duration, unit);
    }

    @Override
    public Map<K, V> oldest(int limit) {
        return expiry.oldest(limit);
    }

    @Override
    public <T extends @Nullable Object> T oldest(Function<Stream<CacheEntry<K, V>>, T> function) {
        return expiry.oldest(function);
    }

    @Override
    public Map<K, V> youngest(int limit) {
        return expiry.youngest(limit);
    }

    @Override
    public <T extends @Nullable Object> T youngest(Function<Stream<CacheEntry<K, V>>, T> function) {
        return expiry.youngest(function);
    }
}
