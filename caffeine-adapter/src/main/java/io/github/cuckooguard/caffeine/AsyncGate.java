package io.github.cuckooguard.caffeine;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Asks the guard about one uncached key without blocking, and starts the load if the key is admitted. */
final class AsyncGate<K, V extends @Nullable Object> {
    private final Gate<K, V> gate;
    private final CompletableFuture<V> absent;

    AsyncGate(Gate<K, V> gate) {
        this.gate = gate;
        this.absent = new Constant<>(gate.absent());
    }

    CompletableFuture<V> get(K key, Function<K, CompletableFuture<V>> cacheCall) {
        CompletableFuture<Boolean> answer = gate.guard().mightExistAsync(key);
        if (answer.isDone()) {
            // Spelled out, because the lambda below would be the only allocation of a denial.
            return answer.join() ? load(key, cacheCall) : denied(key);
        }
        return whenAnswered(answer, admitted -> admitted ? load(key, cacheCall) : denied(key));
    }

    /** Like {@link #get}, except that a denial is not a request for Caffeine's statistics. */
    CompletableFuture<V> refresh(K key, Function<K, CompletableFuture<V>> cacheCall) {
        return whenAnswered(gate.guard().mightExistAsync(key), admitted -> admitted ? load(key, cacheCall) : absent);
    }

    /**
     * Goes on at once if the guard has answered. Otherwise goes on in Caffeine's default executor, so that no loader and
     * no caller's callback runs on, and holds up, the thread that reads the guard's feed.
     */
    static <A, R extends @Nullable Object> CompletableFuture<R> whenAnswered(
            CompletableFuture<A> answer, Function<A, CompletableFuture<R>> next) {
        return answer.isDone() ? next.apply(answer.join()) : answer.thenComposeAsync(next, ForkJoinPool.commonPool());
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
