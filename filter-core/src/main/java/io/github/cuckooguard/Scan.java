package io.github.cuckooguard;

import java.util.concurrent.CancellationException;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@link KeySource#scan}. It hands on the digests in batches, and throws unless the scan was whole: a
 * source that swallows an interrupt, or the sink's own exception, does not pass for complete.
 */
final class Scan<K> implements KeySink<K> {
    private final Keys<K> keys;
    private final ObjIntConsumer<long[]> output;
    private final Runnable onLateKey;
    private final Thread thread = Thread.currentThread();
    // The scanning thread fills its batch without a lock. Any others share the second, under this object's lock.
    private final Batch own = new Batch();
    private final Batch shared = new Batch();
    private boolean returned;
    private volatile long flushed;
    private volatile boolean over;
    private volatile @Nullable Throwable failure;
    private volatile @Nullable Runnable abort;

    /** Make it on the thread that will {@link #run} it. */
    Scan(Keys<K> keys, ObjIntConsumer<long[]> output, Runnable onLateKey) {
        this.keys = keys;
        this.output = output;
        this.onLateKey = onLateKey;
    }

    void run(KeySource<K> source) throws Exception {
        try {
            DaemonThreads.askSource(() -> {
                source.scan(this);
                return this;
            });
            if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedException("The scan was interrupted.");
            }
            finish();
        } catch (Exception | Error e) {
            fail(e);
        }
        // An interrupt meant for the scan must not reach whatever this thread does next.
        synchronized (this) {
            abort = null;
            returned = true;
        }
        Thread.interrupted();
        if (failure instanceof Error error) {
            throw error;
        } else if (failure instanceof Exception exception) {
            throw exception;
        }
    }

    private synchronized void finish() {
        over = true;
        if (failure == null) {
            flush(own);
            flush(shared);
        }
    }

    @Override
    public void accept(@Nullable K key) {
        if (key != null) {
            put(keys.digest(key));
        }
    }

    @Override
    public void acceptLong(long key) {
        put(keys.digestOfNumber(key));
    }

    @Override
    public void onCancel(Runnable abort) {
        this.abort = abort;
        refuseIfOver();
    }

    private void put(long digest) {
        if (Thread.currentThread() == thread) {
            put(own, digest);
        } else {
            synchronized (this) {
                put(shared, digest);
            }
        }
    }

    private void put(Batch batch, long digest) {
        if (digest == KeyType.UNKNOWN) {
            fail(new IllegalArgumentException("The scan emitted a key that its KeyType cannot describe. Emit only "
                    + keys.type().keyClass().getName() + ", and give every stored key a normal form."));
        }
        refuseIfOver();
        batch.digests[batch.size++] = digest;
        if (batch.size == batch.digests.length) {
            flush(batch);
        }
    }

    private void refuseIfOver() {
        if (!over) {
            return;
        }
        if (failure == null) {
            onLateKey.run();
        }
        throw new CancellationException("The scan is over.");
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Written under the lock.
    private synchronized void flush(Batch batch) {
        try {
            output.accept(batch.digests, batch.size);
        } catch (RuntimeException | Error e) {
            fail(e);
            throw e;
        }
        flushed += batch.size;
        batch.size = 0;
    }

    /** Dooms the scan. The first cause stands. */
    synchronized void fail(Throwable cause) {
        if (failure == null) {
            failure = cause;
        }
        over = true;
    }

    /** Runs the source's own way to break off a doomed scan, which may block. */
    void abort() {
        Runnable hook = abort;
        if (hook != null) {
            hook.run();
        }
    }

    synchronized void interrupt() {
        if (!returned) {
            thread.interrupt();
        }
    }

    /** Changes as keys arrive. Read from another thread, it may be a little behind. */
    long progress() {
        return flushed + own.size + shared.size;
    }

    private static final class Batch {
        final long[] digests = new long[1024];
        int size;
    }
}
