package io.github.cuckooguard.jcache;

import static org.junit.jupiter.api.Named.named;

import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import javax.cache.Cache;
import javax.cache.processor.EntryProcessor;
import org.junit.jupiter.api.Named;

/** Every JCache call of each kind. */
final class Calls {
    static final EntryProcessor<Long, String, String> READ = (entry, arguments) -> entry.getValue();
    private static final EntryProcessor<Long, String, Void> WRITE = (entry, arguments) -> {
        entry.setValue("new");
        return null;
    };

    private Calls() {}

    static Stream<Named<BiFunction<Cache<Long, String>, Long, String>>> reads() {
        return Stream.of(
                named("get", Cache::get),
                named("getAll", (cache, key) -> cache.getAll(Set.of(key)).get(key)),
                named("invoke", (cache, key) -> cache.invoke(key, READ)),
                named("invokeAll", (cache, key) -> {
                    var result = cache.invokeAll(Set.of(key), READ).get(key);
                    return result == null ? null : result.get();
                }));
    }

    static Stream<Named<BiConsumer<Cache<Long, String>, Long>>> inserts() {
        return Stream.of(
                named("put", (cache, key) -> cache.put(key, "new")),
                named("putAll", (cache, key) -> cache.putAll(Map.of(key, "new"))),
                named("getAndPut", (cache, key) -> cache.getAndPut(key, "new")),
                named("putIfAbsent", (cache, key) -> cache.putIfAbsent(key, "new")),
                named("invoke", (cache, key) -> cache.invoke(key, WRITE)),
                named("invokeAll", (cache, key) -> cache.invokeAll(Set.of(key), WRITE)));
    }

    static Stream<Named<BiConsumer<Cache<Long, String>, Long>>> replaces() {
        return Stream.of(
                named("replace", (cache, key) -> cache.replace(key, "new")),
                named("replace if", (cache, key) -> cache.replace(key, "one", "new")),
                named("getAndReplace", (cache, key) -> cache.getAndReplace(key, "new")));
    }

    static Stream<Named<BiConsumer<Cache<Long, String>, Long>>> removes() {
        return Stream.of(
                named("remove", Cache::remove),
                named("remove if", (cache, key) -> cache.remove(key, "new")),
                named("getAndRemove", Cache::getAndRemove),
                named("removeAll", (cache, key) -> cache.removeAll(Set.of(key))),
                named("iterator", (cache, key) -> {
                    var entries = cache.iterator();
                    entries.next();
                    entries.remove();
                }),
                named(
                        "invoke",
                        (cache, key) -> cache.invoke(key, (entry, arguments) -> {
                            entry.remove();
                            return entry.getValue();
                        })));
    }
}
