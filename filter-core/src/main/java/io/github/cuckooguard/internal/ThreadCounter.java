package io.github.cuckooguard.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;

/**
 * An exact counter whose usual increment is a plain store, since an atomic one would cost as much as the lookup that
 * it counts. A thread claims the cell that its id points to; threads that find theirs taken share a {@link LongAdder}.
 */
public final class ThreadCounter {
    private static final VarHandle LONGS = MethodHandles.arrayElementVarHandle(long[].class);
    private static final int CELLS = 64;
    // Longs from one cell to the next, which keeps each on cache lines of its own.
    private static final int STRIDE = 16;

    // In each cell, the owner's id and then its count.
    private final long[] cells = new long[(CELLS + 1) * STRIDE];
    private final AtomicReferenceArray<WeakReference<Thread>> owners = new AtomicReferenceArray<>(CELLS);
    private final LongAdder shared = new LongAdder();

    /** Counts if this thread has a cell, and otherwise returns false. */
    public boolean addIfOwner(long amount) {
        long id = Thread.currentThread().getId();
        int at = indexOf(cellOf(id));
        if (cells[at] != id) {
            return false;
        }
        cells[at + 1] += amount;
        return true;
    }

    /** Counts, and claims this thread's cell for next time if it is free. */
    public void addAndClaim(long amount) {
        Thread thread = Thread.currentThread();
        int cell = cellOf(thread.getId());
        if (cells[indexOf(cell)] == 0 && LONGS.compareAndSet(cells, indexOf(cell), 0L, thread.getId())) {
            owners.set(cell, new WeakReference<>(thread));
        }
        add(amount);
    }

    /** Counts without a cell. */
    public void add(long amount) {
        shared.add(amount);
    }

    /** Frees the cells of threads that have ended. Call it from one thread at a time. */
    public void reclaim() {
        for (int cell = 0; cell < CELLS; cell++) {
            WeakReference<Thread> reference = owners.get(cell);
            Thread owner = reference == null ? null : reference.get();
            if (reference != null && (owner == null || !owner.isAlive())) {
                owners.set(cell, null);
                LONGS.setVolatile(cells, indexOf(cell), 0L);
            }
        }
    }

    public long sum() {
        long sum = shared.sum();
        for (int cell = 0; cell < CELLS; cell++) {
            sum += (long) LONGS.getVolatile(cells, indexOf(cell) + 1);
        }
        return sum;
    }

    private static int cellOf(long threadId) {
        return (int) threadId & (CELLS - 1);
    }

    private static int indexOf(int cell) {
        return cell * STRIDE + STRIDE / 2;
    }
}
