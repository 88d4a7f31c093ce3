package io.github.cuckooguard.caffeine;

import com.github.benmanes.caffeine.cache.Policy;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A cache's policy, wrapped only because its variable expiry can store entries. */
final class DeclaringPolicy<K, V> implements Policy<K, V> {
    private final Policy<K, V> policy;
    private final Optional<VarExpiration<K, V>> variableExpiry;

    DeclaringPolicy(Policy<K, V> policy, Writes<K> writes) {
        this.policy = policy;
        this.variableExpiry = policy.expireVariably().map(expiry -> new DeclaringExpiry<>(expiry, writes));
    }

    @Override
    public Optional<VarExpiration<K, V>> expireVariably() {
        return variableExpiry;
    }

    @Override
    public boolean isRecordingStats() {
        return policy.isRecordingStats();
    }

    @Override
    public @Nullable V getIfPresentQuietly(K key) {
        return policy.getIfPresentQuietly(key);
    }

    @Override
    public @Nullable CacheEntry<K, V> getEntryIfPresentQuietly(K key) {
        return policy.getEntryIfPresentQuietly(key);
    }

    @Override
    public Map<K, CompletableFuture<V>> refreshes() {
        return policy.refreshes();
    }

    @Override
    public Optional<Eviction<K, V>> eviction() {
        return policy.eviction();
    }

    @Override
    public Optional<FixedExpiration<K, V>> expireAfterAccess() {
        return policy.expireAfterAccess();
    }

    @Override
    public Optional<FixedExpiration<K, V>> expireAfterWrite() {
        return policy.expireAfterWrite();
    }

    @Override
    public Optional<FixedRefresh<K, V>> refreshAfterWrite() {
        return policy.refreshAfterWrite();
    }
}
