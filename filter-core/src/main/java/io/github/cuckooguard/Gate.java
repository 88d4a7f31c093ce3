package io.github.cuckooguard;

import io.github.cuckooguard.internal.Generation;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/** What every lookup reads of the guard's state, kept apart from the lock word that every write changes. */
final class Gate {
    /** A reason why a miss needs more than to be counted. They share a word, so that a lookup tests them at once. */
    enum Care {
        FEED,
        SHADOW,
        SAMPLE
    }

    private static final AtomicIntegerFieldUpdater<Gate> CARES =
            AtomicIntegerFieldUpdater.newUpdater(Gate.class, "cares");

    /** Null while the guard stands aside. */
    volatile @Nullable Generation generation;

    private volatile int cares;

    boolean isPlain() {
        return cares == 0;
    }

    boolean has(Care care) {
        return (cares & bit(care)) != 0;
    }

    void set(Care care, boolean needed) {
        CARES.updateAndGet(this, old -> needed ? old | bit(care) : old & ~bit(care));
    }

    @SuppressWarnings("EnumOrdinal") // The word is never stored.
    private static int bit(Care care) {
        return 1 << care.ordinal();
    }
}
