package io.github.cuckooguard.caffeine;

import static java.util.Objects.requireNonNull;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeyWrite;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Declares the keys that callers store. The cache cannot know when the matching transaction ends, so each write is
 * closed with its outcome unknown: at once, or when the value is complete if it is a future.
 */
final class Writes<K> {
    private final KeyGuard<K> guard;

    Writes(KeyGuard<K> guard) {
        this.guard = guard;
    }

    /** Declares a key whose value is about to be stored. */
    void declare(K key, Object value) {
        requireNonNull(value);
        closeWhenComplete(guard.beginWrite(requireNonNull(key)), value);
    }

    void declareAll(Map<? extends K, ?> entries) {
        entries.forEach(this::declare);
    }

    /** Runs a caller's function, which may itself write to the source, with its key declared. */
    <V extends @Nullable Object> V computing(K key, Supplier<V> function) {
        KeyWrite<K> write = guard.beginWrite(key);
        V value = null;
        try {
            value = function.get();
            return value;
        } finally {
            closeWhenComplete(write, value);
        }
    }

    <V, R extends @Nullable Object> BiFunction<K, V, R> declaring(
            BiFunction<? super K, ? super V, ? extends R> function) {
        requireNonNull(function);
        return (key, old) -> computing(key, () -> function.apply(key, old));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the value's failure belongs to its caller
    private static void closeWhenComplete(KeyWrite<?> write, @Nullable Object value) {
        if (value instanceof CompletableFuture<?> pending) {
            pending.whenComplete((result, failure) -> write.close());
        } else {
            write.close();
        }
    }
}
