package io.github.cuckooguard.caffeine;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One bulk call: takes the denied keys out of the request, and puts their answers into the result. */
final class BulkLookup<K, V extends @Nullable Object> {
    private final Gate<K, V> gate;
    private final Function<K, V> answerDenied;
    private final Set<K> requested = new LinkedHashSet<>();
    private final List<K> uncached = new ArrayList<>();
    private final Map<K, V> placeholders = new HashMap<>();

    private BulkLookup(Gate<K, V> gate, Iterable<? extends K> keys, Function<K, V> answerDenied) {
        this.gate = gate;
        this.answerDenied = answerDenied;
        for (K key : keys) {
            if (requested.add(requireNonNull(key)) && !gate.holds(key)) {
                uncached.add(key);
            }
        }
    }

    static <K, V extends @Nullable Object> BulkLookup<K, V> get(Gate<K, V> gate, Iterable<? extends K> keys) {
        return new BulkLookup<>(gate, keys, gate::denied);
    }

    /** Caffeine does not count a refresh as a request, so neither is a denied one. */
    static <K, V extends @Nullable Object> BulkLookup<K, V> refresh(Gate<K, V> gate, Iterable<? extends K> keys) {
        return new BulkLookup<>(gate, keys, key -> gate.absent());
    }

    Map<K, V> load(Function<Set<K>, Map<K, V>> cacheCall) {
        List<K> admitted = gate.guard().candidates(uncached);
        return complete(admitted, cacheCall.apply(withoutDenied(admitted)));
    }

    CompletableFuture<Map<K, V>> loadAsync(Function<Set<K>, CompletableFuture<Map<K, V>>> cacheCall) {
        return gate.guard()
                .candidatesAsync(uncached)
                .thenCompose(admitted ->
                        cacheCall.apply(withoutDenied(admitted)).thenApply(found -> complete(admitted, found)));
    }

    private Set<K> withoutDenied(List<K> admitted) {
        if (admitted.size() == uncached.size()) {
            return requested;
        }
        Set<K> passed = new LinkedHashSet<>(requested);
        Set<K> worthLoading = new HashSet<>(admitted);
        for (K key : uncached) {
            if (!worthLoading.contains(key)) {
                passed.remove(key);
                V answer = answerDenied.apply(key);
                if (answer != null) {
                    placeholders.put(key, answer);
                }
            }
        }
        return passed;
    }

    private Map<K, V> complete(List<K> admitted, Map<K, V> found) {
        for (K key : admitted) {
            gate.loaded(key, found.get(key));
        }
        if (placeholders.isEmpty()) {
            return found;
        }
        Map<K, V> inRequestOrder = new LinkedHashMap<>();
        for (K key : requested) {
            V value = found.getOrDefault(key, placeholders.get(key));
            if (value != null) {
                inRequestOrder.put(key, value);
            }
        }
        return Collections.unmodifiableMap(inRequestOrder);
    }
}
