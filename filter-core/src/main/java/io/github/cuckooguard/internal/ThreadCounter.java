package io.github.cuckooguard.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * An exact counter whose usual increment is a plain store, since an atomic one would cost as much as the lookup that
 * it counts. A thread claims the cell that its id points to; threads that find theirs taken share a {@link LongAdder}.
 */
public final class ThreadCounter {
    private static final VarHandle CELLS = MethodHandles.arrayElementVarHandle(Cell[].class);
    private static final int COUNT = 256;
    private static final Cell FREE = new Cell(null);

    private final Cell[] cells = new Cell[COUNT];
    private final LongAdder shared = new LongAdder();

    public ThreadCounter() {
        Arrays.fill(cells, FREE);
    }

    /** Counts if this thread has a cell, and otherwise returns false. */
    public boolean addIfOwner(long amount) {
        long id = Thread.currentThread().getId();
        Cell cell = cells[(int) id & (COUNT - 1)];
        if (cell.ownerId != id) {
            return false;
        }
        cell.count += amount;
        return true;
    }

    /** Counts, and claims this thread's cell for next time if it is free. */
    public void addAndClaim(long amount) {
        Thread thread = Thread.currentThread();
        int at = (int) thread.getId() & (COUNT - 1);
        if (cells[at] == FREE) {
            CELLS.compareAndSet(cells, at, FREE, new Cell(thread));
        }
        add(amount);
    }

    /** Counts without a cell. */
    public void add(long amount) {
        shared.add(amount);
    }

    /** Frees the cells of threads that have ended. */
    public synchronized void reclaim() {
        for (int at = 0; at < cells.length; at++) {
            Cell cell = (Cell) CELLS.getVolatile(cells, at);
            Thread owner = cell.owner.get();
            if (cell != FREE && (owner == null || !owner.isAlive())) {
                shared.add(cell.count);
                CELLS.setVolatile(cells, at, FREE);
            }
        }
    }

    public synchronized long sum() {
        long sum = shared.sum();
        for (int at = 0; at < cells.length; at++) {
            sum += ((Cell) CELLS.getVolatile(cells, at)).count;
        }
        return sum;
    }

    /** The unused fields keep the count off the cache lines of other objects. */
    @SuppressWarnings("UnusedVariable")
    private static final class Cell {
        long before1, before2, before3, before4, before5, before6;
        final long ownerId;
        long count;
        long after1, after2, after3, after4, after5, after6, after7;
        final WeakReference<@Nullable Thread> owner;

        Cell(@Nullable Thread thread) {
            ownerId = thread == null ? -1 : thread.getId();
            owner = new WeakReference<>(thread);
        }
    }
}
