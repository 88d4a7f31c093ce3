package io.github.cuckooguard.annotations.spi;

import io.github.cuckooguard.annotations.spi.Transactions.Outcome;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Waits for both the end of a call and the end of the transaction it began in. Either may come first, on any thread:
 * a timeout ends a transaction while its method is still running.
 */
final class Completion {
    private final CompletableFuture<Outcome> transaction = new CompletableFuture<>();
    private final boolean inTransaction;

    Completion(Transactions transactions, boolean async) {
        boolean registered = transactions.afterCompletion(transaction::complete);
        if (!registered) {
            transaction.complete(Outcome.UNKNOWN);
        }
        // A stage's work may run outside the transaction, so the transaction's outcome says nothing about it.
        this.inTransaction = registered && !async && transactions.isActive();
    }

    /** Whether the call's changes stay invisible until a commit that comes after it. */
    boolean inTransaction() {
        return inTransaction;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The actions only call the guard, which does not throw.
    void callEnded(Consumer<Outcome> action) {
        boolean outcomeCounts = inTransaction && !transaction.isDone();
        transaction.thenAccept(outcome -> action.accept(outcomeCounts ? outcome : Outcome.UNKNOWN));
    }
}
