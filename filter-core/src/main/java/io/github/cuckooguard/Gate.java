package io.github.cuckooguard;

import io.github.cuckooguard.internal.Generation;
import org.jspecify.annotations.Nullable;

/** All that a lookup reads of the ledger, kept apart from the lock word that every write changes. */
final class Gate {
    /** Null while the guard stands aside. */
    volatile @Nullable Generation generation;

    volatile boolean shadow;
}
