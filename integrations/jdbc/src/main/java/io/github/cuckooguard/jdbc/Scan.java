package io.github.cuckooguard.jdbc;

import io.github.cuckooguard.KeySink;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the keys. A job's thread reads rows into chunks while the guard's thread feeds earlier chunks to the
 * sink, so that filling the filter overlaps with waiting for the database.
 */
final class Scan<K> {
    private static final int CHUNK_KEYS = 4096;
    private static final int QUEUED_CHUNKS = 8;

    private final KeyShape<K> shape;
    private final Queue<Consumer<KeySink<K>>> chunks = new ArrayDeque<>();
    private boolean ended;

    // Only the reading thread touches these.
    private final long[] longs = new long[CHUNK_KEYS];
    private int longCount;
    private final List<K> keys = new ArrayList<>();

    Scan(KeyShape<K> shape) {
        this.shape = shape;
    }

    /** Runs on the job's thread. */
    void read(Database database, Plan plan) throws SQLException {
        Class<?> keyClass = shape.keyType().keyClass();
        if ((keyClass == Long.class || keyClass == Integer.class)
                && plan.codecs().get(0) instanceof IntegerCodec integers) {
            LongConsumer collect = key -> longs[longCount++] = key;
            database.stream(plan.scanSql(), row -> {
                integers.read(row, 1, collect);
                if (longCount == CHUNK_KEYS) {
                    flush();
                }
            });
        } else {
            database.stream(plan.scanSql(), row -> {
                var values = new Object[plan.codecs().size()];
                for (int i = 0; i < values.length; i++) {
                    values[i] = plan.codecs().get(i).read(row, i + 1);
                }
                K key = shape.create(values);
                if (key != null) {
                    keys.add(key);
                }
                if (keys.size() == CHUNK_KEYS) {
                    flush();
                }
            });
        }
        flush();
    }

    private void flush() throws SQLException {
        long[] unboxed = Arrays.copyOf(longs, longCount);
        List<K> boxed = List.copyOf(keys);
        longCount = 0;
        keys.clear();
        put(sink -> {
            for (long key : unboxed) {
                sink.acceptLong(key);
            }
            boxed.forEach(sink);
        });
    }

    private synchronized void put(Consumer<KeySink<K>> chunk) throws SQLException {
        try {
            while (chunks.size() == QUEUED_CHUNKS && !ended) {
                wait();
            }
        } catch (InterruptedException e) {
            throw new SQLException("interrupted", e);
        }
        if (ended) {
            throw new SQLException("cancelled");
        }
        chunks.add(chunk);
        notifyAll();
    }

    /** Says that no more chunks will come. Whether all came is the job's result. */
    synchronized void end() {
        ended = true;
        notifyAll();
    }

    /** Runs on the guard's thread until the end. */
    void drainTo(KeySink<K> sink) throws InterruptedException {
        for (var chunk = take(); chunk != null; chunk = take()) {
            chunk.accept(sink);
        }
    }

    private synchronized @Nullable Consumer<KeySink<K>> take() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        while (chunks.isEmpty() && !ended) {
            wait();
        }
        notifyAll();
        return chunks.poll();
    }
}
