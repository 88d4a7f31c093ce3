package io.github.cuckooguard;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;

/**
 * A source and its feed for the {@link Soak}, in constant memory. Each of a fixed number of slots holds one row, which
 * is replaced again and again by a row with a key never used before.
 */
final class ChurningTable<K> implements KeySource<K>, KeyFeed<K> {
    enum Health {
        UP,
        REFUSING,
        HANGING
    }

    static final int SLOTS = 100_000;
    private static final int LOG = 1 << 13;

    volatile Health health = Health.UP;

    private final KeyType<K> type;
    private final LongFunction<K> toKey;
    private final ToLongFunction<K> toId;
    private final AtomicLongArray ids = new AtomicLongArray(SLOTS);
    // The ids of the latest new rows. A reader that falls further behind has a gap.
    private final long[] log = new long[LOG];
    private long logged;

    ChurningTable(KeyType<K> type, LongFunction<K> toKey, ToLongFunction<K> toId) {
        this.type = type;
        this.toKey = toKey;
        this.toId = toId;
        for (int slot = 0; slot < SLOTS; slot++) {
            ids.set(slot, slot);
        }
    }

    K key(long id) {
        return toKey.apply(id);
    }

    long idIn(int slot) {
        return ids.get(slot);
    }

    /** Commits a row in place of the one whose id is {@link #SLOTS} lower. */
    synchronized void replace(long id) {
        ids.set((int) (id % SLOTS), id);
        log[(int) (logged++ % LOG)] = id;
    }

    private void reach() throws IOException, InterruptedException {
        while (health == Health.HANGING) {
            Thread.sleep(20);
        }
        if (health == Health.REFUSING) {
            throw new IOException("Connection refused");
        }
    }

    @Override
    public KeyType<K> keyType() {
        return type;
    }

    @Override
    public void scan(KeySink<K> sink) throws IOException, InterruptedException {
        for (int slot = 0; slot < SLOTS; slot++) {
            reach();
            sink.accept(key(idIn(slot)));
        }
    }

    @Override
    public boolean contains(K key) throws IOException, InterruptedException {
        reach();
        long id = toId.applyAsLong(key);
        return id >= 0 && idIn((int) (id % SLOTS)) == id;
    }

    @Override
    public boolean deliversEarly() {
        return false;
    }

    @Override
    public Reader<K> subscribe() throws IOException, InterruptedException {
        reach();
        return new LogReader();
    }

    private synchronized long end() {
        return logged;
    }

    private synchronized long read(long position) throws IOException {
        if (logged - position > LOG) {
            throw new IOException("The log was pruned.");
        }
        return log[(int) (position % LOG)];
    }

    private final class LogReader implements Reader<K> {
        private long cursor = end();

        @Override
        public void catchUp(Changes<K> changes) throws IOException, InterruptedException, UnavailableException {
            try {
                reach();
            } catch (IOException e) {
                throw new UnavailableException("No connection.", e);
            }
            for (long end = end(); cursor < end; cursor++) {
                long id = read(cursor);
                changes.written(key(id));
                changes.deleted(key(id - SLOTS));
            }
        }

        @Override
        public void close() {}
    }
}
