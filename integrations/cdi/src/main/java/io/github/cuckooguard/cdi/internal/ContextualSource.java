package io.github.cuckooguard.cdi.internal;

import io.github.cuckooguard.KeySink;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.KeyType;
import java.util.List;

/**
 * An application's source as the guard's threads call it: each call in a request context of its own, so that it sees
 * no stale persistence context.
 */
final class ContextualSource<K> implements KeySource<K> {
    private final KeySource<K> source;
    private final Contexts contexts;
    private final KeyType<K> keyType;
    private final int batchSize;

    ContextualSource(KeySource<K> source, Contexts contexts) {
        this.source = source;
        this.contexts = contexts;
        this.keyType = source.keyType();
        this.batchSize = source.batchSize();
    }

    @Override
    public KeyType<K> keyType() {
        return keyType;
    }

    @Override
    public int batchSize() {
        return batchSize;
    }

    @Override
    public void scan(KeySink<K> sink) throws Exception {
        try (Contexts.Scope ignored = contexts.enter()) {
            source.scan(sink);
        }
    }

    @Override
    public boolean contains(K key) throws Exception {
        try (Contexts.Scope ignored = contexts.enter()) {
            return source.contains(key);
        }
    }

    @Override
    public boolean[] containsEach(List<K> keys) throws Exception {
        try (Contexts.Scope ignored = contexts.enter()) {
            return source.containsEach(keys);
        }
    }
}
