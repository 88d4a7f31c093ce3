package io.github.cuckooguard.caffeine;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.CacheLoader;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.github.cuckooguard.KeyGuard;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Every call that can load, on every kind of cache, reduced to a lookup of one key. */
enum ReadCall {
    GET_WITH_FUNCTION,
    GET_ALL_WITH_FUNCTION,
    LOADING_GET,
    LOADING_GET_ALL,
    ASYNC_GET_WITH_FUNCTION,
    ASYNC_GET_WITH_FUTURE,
    ASYNC_GET_ALL_WITH_FUNCTION,
    ASYNC_GET_ALL_WITH_FUTURE,
    ASYNC_LOADING_GET,
    ASYNC_LOADING_GET_ALL,
    VIEW_GET_WITH_FUNCTION,
    VIEW_GET_ALL_WITH_FUNCTION,
    VIEW_LOADING_GET,
    VIEW_LOADING_GET_ALL;

    /** The guarded lookup, and the bare cache behind it. */
    record Lookup<V>(Function<Long, V> call, Cache<Long, V> bare) {
        V get(long key) {
            return call.apply(key);
        }
    }

    <V> Lookup<V> on(Caffeine<Object, Object> builder, Function<Long, V> load, KeyGuard<Long> guard, V absent) {
        builder.executor(Runnable::run);
        CacheLoader<Long, V> loader = load::apply;
        Function<Set<? extends Long>, Map<Long, V>> loadAll = keys -> {
            Map<Long, V> found = new HashMap<>();
            keys.forEach(key -> found.computeIfAbsent(key, load));
            return found;
        };
        LoadingCache<Long, V> bare = builder.build(loader);
        AsyncLoadingCache<Long, V> bareAsync = builder.buildAsync(loader);
        LoadingCache<Long, V> cache = GuardedCaffeine.wrap(bare, guard, absent);
        AsyncLoadingCache<Long, V> async = GuardedCaffeine.wrap(bareAsync, guard, absent);
        AsyncCache<Long, V> manual = async;
        LoadingCache<Long, V> view = async.synchronous();
        Function<Long, V> call = key -> switch (this) {
            case GET_WITH_FUNCTION -> cache.get(key, load);
            case GET_ALL_WITH_FUNCTION -> cache.getAll(List.of(key), loadAll).get(key);
            case LOADING_GET -> cache.get(key);
            case LOADING_GET_ALL -> cache.getAll(List.of(key)).get(key);
            case ASYNC_GET_WITH_FUNCTION -> manual.get(key, load).join();
            case ASYNC_GET_WITH_FUTURE ->
                manual.get(key, (k, executor) -> completedFuture(load.apply(k))).join();
            case ASYNC_GET_ALL_WITH_FUNCTION ->
                manual.getAll(List.of(key), loadAll).join().get(key);
            case ASYNC_GET_ALL_WITH_FUTURE ->
                manual.getAll(List.of(key), (keys, executor) -> completedFuture(loadAll.apply(keys)))
                        .join()
                        .get(key);
            case ASYNC_LOADING_GET -> async.get(key).join();
            case ASYNC_LOADING_GET_ALL -> async.getAll(List.of(key)).join().get(key);
            case VIEW_GET_WITH_FUNCTION -> view.get(key, load);
            case VIEW_GET_ALL_WITH_FUNCTION ->
                view.getAll(List.of(key), loadAll).get(key);
            case VIEW_LOADING_GET -> view.get(key);
            case VIEW_LOADING_GET_ALL -> view.getAll(List.of(key)).get(key);
        };
        boolean asynchronous = name().startsWith("ASYNC") || name().startsWith("VIEW");
        return new Lookup<>(call, asynchronous ? bareAsync.synchronous() : bare);
    }
}
