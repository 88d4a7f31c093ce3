package io.github.cuckooguard.jcache;

import io.github.cuckooguard.KeySink;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.KeyType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import javax.cache.Cache;
import javax.cache.integration.CacheLoader;
import javax.cache.integration.CacheWriter;

/** Loader, writer and key source over static rows, since providers make their own instances of what a file names. */
public class Table implements KeySource<Long>, CacheLoader<Long, String>, CacheWriter<Long, String>, AutoCloseable {
    static final Map<Long, String> ROWS = new ConcurrentHashMap<>();
    /** The keys of each call of the loader. */
    static final List<List<Long>> LOADS = new CopyOnWriteArrayList<>();

    static final AtomicInteger CLOSES = new AtomicInteger();
    static volatile boolean deletes;
    static volatile Consumer<Long> beforeWrite;
    static volatile Consumer<Long> afterWrite;

    static void reset() {
        ROWS.clear();
        ROWS.putAll(Map.of(1L, "one", 2L, "two", 3L, "three"));
        LOADS.clear();
        CLOSES.set(0);
        deletes = true;
        beforeWrite = key -> {};
        afterWrite = key -> {};
    }

    static List<Long> loadedKeys() {
        return LOADS.stream().flatMap(List::stream).toList();
    }

    @Override
    public KeyType<Long> keyType() {
        return KeyType.longs();
    }

    @Override
    public void scan(KeySink<Long> sink) {
        ROWS.keySet().forEach(sink);
    }

    @Override
    public boolean contains(Long key) {
        return ROWS.containsKey(key);
    }

    @Override
    public String load(Long key) {
        LOADS.add(List.of(key));
        return ROWS.get(key);
    }

    @Override
    public Map<Long, String> loadAll(Iterable<? extends Long> keys) {
        List<Long> asked = new ArrayList<>();
        keys.forEach(asked::add);
        LOADS.add(asked);
        Map<Long, String> found = new HashMap<>(ROWS);
        found.keySet().retainAll(asked);
        return found;
    }

    void write(Long key, String value) {
        beforeWrite.accept(key);
        ROWS.put(key, value);
        afterWrite.accept(key);
    }

    @Override
    public void write(Cache.Entry<? extends Long, ? extends String> entry) {
        write(entry.getKey(), entry.getValue());
    }

    @Override
    public void writeAll(Collection<Cache.Entry<? extends Long, ? extends String>> entries) {
        entries.forEach(this::write);
        entries.clear();
    }

    @Override
    public void delete(Object key) {
        if (deletes) {
            ROWS.remove(key);
        }
    }

    @Override
    public void deleteAll(Collection<?> keys) {
        keys.forEach(this::delete);
        keys.clear();
    }

    @Override
    public void close() {
        CLOSES.incrementAndGet();
    }

    /** The same rows behind Ehcache's own interface, for ehcache.xml. */
    public static final class ForEhcache implements org.ehcache.spi.loaderwriter.CacheLoaderWriter<Long, String> {
        private final Table table = new Table();

        @Override
        public String load(Long key) {
            return table.load(key);
        }

        @Override
        public void write(Long key, String value) {
            table.write(key, value);
        }

        @Override
        public void delete(Long key) {
            table.delete(key);
        }
    }
}
