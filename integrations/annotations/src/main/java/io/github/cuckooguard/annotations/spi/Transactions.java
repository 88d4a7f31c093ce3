package io.github.cuckooguard.annotations.spi;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeyWrite;
import java.util.function.Consumer;

/** A container's view of the calling thread's transaction. */
public interface Transactions {
    /** For a container that has no transactions, or a method that does not run in its caller's. */
    Transactions NONE = new Transactions() {
        @Override
        public boolean isActive() {
            return false;
        }

        @Override
        public boolean afterCompletion(Consumer<Outcome> action) {
            return false;
        }
    };

    /** How a transaction ended. */
    enum Outcome {
        COMMITTED,
        ROLLED_BACK,
        UNKNOWN;

        /** Ends a write in this way. */
        public void settle(KeyWrite<?> write) {
            switch (this) {
                case COMMITTED -> write.committed();
                case ROLLED_BACK -> write.rolledBack();
                case UNKNOWN -> write.close();
            }
        }
    }

    /** Whether what this thread writes now stays invisible until a later commit. In doubt, false. */
    boolean isActive();

    /**
     * Has the action run once, on any thread, when this thread's transaction has ended. Never throws.
     *
     * @return false, and the action never runs, if there is no transaction or it takes no more callbacks
     */
    boolean afterCompletion(Consumer<Outcome> action);

    /** Holds a write until the transaction ends. Without one the write is closed, which starts the commit grace. */
    default void hold(KeyWrite<?> write) {
        if (!afterCompletion(outcome -> outcome.settle(write))) {
            write.close();
        }
    }

    /** Hints a delete when the transaction has ended, unless it rolled back; without one, at once. */
    default <K> void deleted(KeyGuard<K> guard, Iterable<? extends K> keys) {
        Consumer<Outcome> hint = outcome -> {
            if (outcome != Outcome.ROLLED_BACK) {
                keys.forEach(guard::deleted);
            }
        };
        if (!afterCompletion(hint)) {
            hint.accept(Outcome.UNKNOWN);
        }
    }
}
