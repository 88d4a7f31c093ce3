package io.github.cuckooguard;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/**
 * The exact model of a {@link Simulation}: committed rows and their log. As a source and as a feed it does the worst
 * that the contracts allow, and lets other things happen in the middle of every call.
 */
final class SimulatedSource<K> implements KeySource<K>, KeyFeed<K> {
    /** One stretch of a key's existence. Compared by identity. */
    static final class Row {
        final long committedAt;
        final boolean declared;

        Row(long committedAt, boolean declared) {
            this.committedAt = committedAt;
            this.declared = declared;
        }
    }

    private record Change<K>(K key, boolean written) {}

    final Map<K, Row> rows = new LinkedHashMap<>();
    boolean faulty = true;
    /** Whether it may say that an absent key exists, which an audit would take for a bypass. */
    boolean overstates;

    private final KeyType<K> type;
    private final List<K> keys;
    private final boolean early;
    private final RandomGenerator random;
    private final Runnable meanwhile;
    private final int batchSize;
    private final List<Change<K>> log = new ArrayList<>();

    SimulatedSource(KeyType<K> type, List<K> keys, boolean early, RandomGenerator random, Runnable meanwhile) {
        this.type = type;
        this.keys = keys;
        this.early = early;
        this.random = random;
        this.meanwhile = meanwhile;
        this.batchSize = random.nextInt(1, 5);
    }

    K anyKey() {
        return keys.get(random.nextInt(keys.size()));
    }

    void log(K key, boolean written) {
        log.add(new Change<>(key, written));
    }

    private boolean fault(int oneIn) {
        return faulty && random.nextInt(oneIn) == 0;
    }

    private void mayFail(int oneIn) throws IOException {
        if (fault(oneIn)) {
            throw new IOException("Simulated failure");
        }
    }

    @Override
    public KeyType<K> keyType() {
        return type;
    }

    @Override
    public void scan(KeySink<K> sink) throws IOException {
        Map<K, Row> atStart = new LinkedHashMap<>(rows);
        meanwhile.run();
        for (Map.Entry<K, Row> row : atStart.entrySet()) {
            mayFail(12 * atStart.size());
            if (fault(24 * atStart.size())) {
                Thread.currentThread().interrupt();
                return;
            }
            // No snapshot: a key may be missed if it was absent for a moment.
            if (rows.get(row.getKey()) == row.getValue() || random.nextBoolean()) {
                sink.accept(row.getKey());
            }
            if (fault(atStart.size())) {
                sink.accept(anyKey());
                meanwhile.run();
            }
            // Enough repeats to make the guard take a batch in mid-scan.
            for (int i = fault(40 * atStart.size()) ? 1100 : 0; i > 0; i--) {
                sink.accept(row.getKey());
            }
        }
        meanwhile.run();
    }

    @Override
    public int batchSize() {
        return batchSize;
    }

    @Override
    public boolean contains(K key) throws IOException {
        meanwhile.run();
        mayFail(20);
        boolean exists = rows.containsKey(key) || (overstates && fault(20));
        meanwhile.run();
        return exists;
    }

    @Override
    public boolean deliversEarly() {
        return early;
    }

    @Override
    public Reader<K> subscribe() throws IOException {
        mayFail(4);
        meanwhile.run();
        Reader<K> reader = new LogReader();
        meanwhile.run();
        return reader;
    }

    private final class LogReader implements Reader<K> {
        private int cursor = log.size();
        private boolean closed;

        @Override
        public void catchUp(Changes<K> changes) throws Exception {
            int end = log.size();
            mayFail(300);
            cursor -= cursor > 0 && fault(20) ? 1 : 0;
            for (; cursor < end && !closed; cursor++) {
                if (fault(100)) {
                    throw new UnavailableException("Simulated outage");
                } else if (fault(4)) {
                    meanwhile.run();
                }
                Change<K> change = log.get(cursor);
                if (change.written()) {
                    changes.written(change.key());
                } else {
                    changes.deleted(change.key());
                }
            }
            meanwhile.run();
        }

        @Override
        public void close() {
            closed = true;
        }
    }
}
