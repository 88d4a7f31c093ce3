package io.github.cuckooguard.demo.flood;

import io.github.cuckooguard.KeyGuard;
import java.sql.SQLException;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Rebuilds the guard in the background and, if the table may be changed, inserts and deletes rows meanwhile. */
final class Churn<K> implements AutoCloseable {
    static final int REBUILDS = 3;

    private static final long PAUSE_BETWEEN_WRITES = TimeUnit.MICROSECONDS.toNanos(100);

    private final ExecutorService threads = Executors.newFixedThreadPool(2);
    private final Future<?> rebuilds;
    private final Future<Integer> writes;
    private volatile boolean stopping;

    /** Adds to {@code denied} each new row that the guard denies. */
    Churn(KeyGuard<K> guard, @Nullable Writer<K> writer, Set<K> denied) {
        Callable<Integer> writing = () -> writer == null ? 0 : write(guard, writer, denied);
        writes = threads.submit(writing);
        rebuilds = threads.submit(() -> {
            for (int i = 0; i < REBUILDS; i++) {
                guard.rebuild().join();
            }
        });
    }

    private int write(KeyGuard<K> guard, Writer<K> writer, Set<K> denied) throws SQLException {
        int count = 0;
        do {
            K kept = writer.insert(guard);
            writer.delete(writer.insert(guard), guard);
            if (!guard.mightExist(kept)) {
                denied.add(kept);
            }
            count += 3;
            LockSupport.parkNanos(PAUSE_BETWEEN_WRITES);
        } while (!stopping);
        return count;
    }

    boolean isRebuilding() {
        return !rebuilds.isDone();
    }

    /** Waits for the rebuilds, stops the writes and returns their number. */
    int finish() throws InterruptedException, ExecutionException {
        rebuilds.get();
        stopping = true;
        return writes.get();
    }

    @Override
    public void close() {
        stopping = true;
        threads.shutdown();
    }
}
