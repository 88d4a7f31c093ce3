package io.github.cuckooguard.caffeine;

import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Asks the guard about one uncached key without blocking, and starts the load if the key is admitted. The guard gives a
 * late answer in the common pool, so no loader or callback holds up the thread that reads its feed.
 */
final class AsyncGate<K, V extends @Nullable Object> {
    private final Gate<K, V> gate;
    private final CompletableFuture<V> absent;
    private final boolean waitsForFeed;

    AsyncGate(Gate<K, V> gate) {
        this.gate = gate;
        this.absent = new Constant<>(gate.absent());
        this.waitsForFeed = gate.guard().waitsForFeed();
    }

    CompletableFuture<V> get(K key, Function<K, CompletableFuture<V>> cacheCall) {
        if (!waitsForFeed) {
            // The answer as a future, and the lambda below, would be the only allocations of a denial.
            return gate.guard().mightExist(key) ? load(key, cacheCall) : denied(key);
        }
        return gate.guard().mightExistAsync(key).thenCompose(admitted -> admitted ? load(key, cacheCall) : denied(key));
    }

    /** Like {@link #get}, except that a denial is not a request for Caffeine's statistics. */
    CompletableFuture<V> refresh(K key, Function<K, CompletableFuture<V>> cacheCall) {
        return gate.guard().mightExistAsync(key).thenCompose(admitted -> admitted ? load(key, cacheCall) : absent);
    }

    /** Returns the cache's own future, which callers may cancel or compare. */
    @SuppressWarnings("FutureReturnValueIgnored") // a failed load tells the guard nothing, and the caller sees it
    private CompletableFuture<V> load(K key, Function<K, CompletableFuture<V>> cacheCall) {
        CompletableFuture<V> value = cacheCall.apply(key);
        value.thenAccept(loaded -> gate.loaded(key, loaded));
        return value;
    }

    private CompletableFuture<V> denied(K key) {
        V answer = gate.denied(key);
        return answer == gate.absent() ? absent : CompletableFuture.completedFuture(answer);
    }

    /** A completed future that all denials share, so no caller may change it. */
    private static final class Constant<V extends @Nullable Object> extends CompletableFuture<V> {
        Constant(V value) {
            complete(value);
        }

        @Override
        public void obtrudeValue(V value) {
            throw shared();
        }

        @Override
        public void obtrudeException(Throwable failure) {
            throw shared();
        }

        private static UnsupportedOperationException shared() {
            return new UnsupportedOperationException("All denied keys share this future; change a copy() of it");
        }
    }
}
