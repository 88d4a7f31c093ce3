package io.github.cuckooguard.demo.flood;

import io.github.cuckooguard.KeySink;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.KeyType;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Counts the guard's own queries, so that the comparison charges it for them. */
record CountedSource<K>(KeySource<K> source, AtomicLong queries) implements KeySource<K> {
    @Override
    public KeyType<K> keyType() {
        return source.keyType();
    }

    @Override
    public void scan(KeySink<K> sink) throws Exception {
        queries.incrementAndGet();
        source.scan(sink);
    }

    @Override
    public boolean contains(K key) throws Exception {
        queries.incrementAndGet();
        return source.contains(key);
    }

    @Override
    public int batchSize() {
        return source.batchSize();
    }

    @Override
    public boolean[] containsEach(List<K> keys) throws Exception {
        queries.incrementAndGet();
        return source.containsEach(keys);
    }
}
