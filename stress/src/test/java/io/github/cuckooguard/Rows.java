package io.github.cuckooguard;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.BooleanSupplier;

/** The exact model for Lincheck: which of a few rows exist, and the first thing that went wrong. */
final class Rows {
    // Odd while the row exists.
    private final AtomicIntegerArray versions;
    private volatile Throwable failure;

    Rows(int count) {
        versions = new AtomicIntegerArray(count);
    }

    int count() {
        return versions.length();
    }

    boolean exists(int row) {
        return versions.get(row) % 2 == 1;
    }

    void insert(int row) {
        versions.updateAndGet(row, version -> version | 1);
    }

    void delete(int row) {
        versions.updateAndGet(row, version -> (version + 1) & ~1);
    }

    /** Notes a lookup that denies a row which exists from its start to its end. */
    void lookUp(int row, BooleanSupplier lookup) {
        int version = versions.get(row);
        attempt(() -> {
            if (!lookup.getAsBoolean() && version % 2 == 1 && versions.get(row) == version) {
                throw new IllegalStateException("Row " + row + " exists and was denied.");
            }
        });
    }

    /** Notes an exception, which Lincheck would take for a result like any other. */
    void attempt(Runnable operation) {
        try {
            operation.run();
        } catch (RuntimeException e) {
            failure = e;
        }
    }

    void check() {
        if (failure != null) {
            throw new AssertionError(failure.toString(), failure);
        }
    }
}
