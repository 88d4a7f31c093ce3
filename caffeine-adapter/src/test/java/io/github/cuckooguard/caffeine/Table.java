package io.github.cuckooguard.caffeine;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.benmanes.caffeine.cache.CacheLoader;
import io.github.cuckooguard.GuardBuilder;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySink;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.KeyType;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/** A source of truth that is a cache's loader too, and remembers each load. It starts with the keys 1, 2 and 3. */
final class Table implements CacheLoader<Long, String>, KeySource<Long>, AutoCloseable {
    /** The scan emits this key though it has no row, so the guard admits it as it would a false positive. */
    static final long FALSE_POSITIVE = 99;

    final Map<Long, String> rows = new ConcurrentHashMap<>(Map.of(1L, "one", 2L, "two", 3L, "three"));
    final List<Set<Long>> loads = new CopyOnWriteArrayList<>();
    final KeyGuard<Long> guard;

    /** Keys that this guard denies; with its random seed, any fixed key could be a false positive. */
    final long absent;

    final long alsoAbsent;

    Table() {
        this(GuardBuilder::soleWriter);
    }

    Table(UnaryOperator<GuardBuilder<Long>> settings) {
        guard = settings.apply(
                        KeyGuard.builder(this).settlingTime(Duration.ZERO).jmx(false))
                .build();
        assertThat(guard.awaitReady(Duration.ofSeconds(30))).isTrue();
        long[] denied = LongStream.range(1000, 2000)
                .filter(key -> !guard.mightExist(key))
                .limit(2)
                .toArray();
        absent = denied[0];
        alsoAbsent = denied[1];
    }

    @Override
    public String load(Long key) {
        loads.add(Set.of(key));
        return rows.get(key);
    }

    @Override
    public Map<Long, String> loadAll(Set<? extends Long> keys) {
        loads.add(Set.copyOf(keys));
        Map<Long, String> found = new HashMap<>(rows);
        found.keySet().retainAll(keys);
        return found;
    }

    @Override
    public KeyType<Long> keyType() {
        return KeyType.longs();
    }

    @Override
    public void scan(KeySink<Long> sink) {
        rows.keySet().forEach(sink);
        sink.accept(FALSE_POSITIVE);
    }

    @Override
    public boolean contains(Long key) {
        return rows.containsKey(key);
    }

    @Override
    public void close() {
        guard.close();
    }
}
