package io.github.cuckooguard.cdi.internal;

import io.github.cuckooguard.annotations.spi.Transactions;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.interceptor.InvocationContext;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import org.jspecify.annotations.Nullable;

/** The calling thread's JTA transaction. The API may be on the class path without a transaction manager. */
@ApplicationScoped
public class JtaTransactions implements Transactions, CallersTransaction {
    private static final String BEGUN_BY_CALL = JtaTransactions.class.getName();

    private final @Nullable TransactionSynchronizationRegistry registry;

    /** For the container's proxy, which lets an interceptor that injects this be serialised. */
    JtaTransactions() {
        registry = null;
    }

    @Inject
    JtaTransactions(Instance<TransactionSynchronizationRegistry> bean) {
        registry = bean.isResolvable() ? bean.get() : fromJndi();
    }

    @Override
    public boolean isActive() {
        return registry != null && registry.getTransactionStatus() == Status.STATUS_ACTIVE;
    }

    @Override
    public boolean surrounds(InvocationContext call) {
        return exists() && !call.getContextData().containsKey(BEGUN_BY_CALL);
    }

    @Override
    public boolean hasWritten() {
        try {
            return registry == null || !isActive() || registry.getResource(this) != null;
        } catch (IllegalStateException endedMeanwhile) {
            return true;
        }
    }

    void beforeTransactional(InvocationContext call) {
        if (!exists()) {
            call.getContextData().put(BEGUN_BY_CALL, true);
        }
    }

    private boolean exists() {
        return registry != null && registry.getTransactionStatus() != Status.STATUS_NO_TRANSACTION;
    }

    @Override
    public boolean afterCompletion(Consumer<Outcome> action) {
        if (registry == null) {
            return false;
        }
        try {
            if (registry.getTransactionStatus() == Status.STATUS_NO_TRANSACTION) {
                return false;
            }
            Waiting waiting = (Waiting) registry.getResource(this);
            if (waiting == null) {
                waiting = new Waiting();
                registry.registerInterposedSynchronization(waiting);
                registry.putResource(this, waiting);
            }
            return waiting.add(action);
        } catch (RuntimeException e) {
            // The transaction is marked for rollback or is ending; managers differ in what they throw.
            return false;
        }
    }

    @SuppressWarnings("BanJNDI") // The name is the standard one.
    private static @Nullable TransactionSynchronizationRegistry fromJndi() {
        try {
            return InitialContext.doLookup("java:comp/TransactionSynchronizationRegistry");
        } catch (NamingException e) {
            return null;
        }
    }

    /** One synchronization for all of a transaction's writes. A timeout completes it from another thread. */
    private static final class Waiting implements Synchronization {
        private final List<Consumer<Outcome>> actions = new ArrayList<>();
        private boolean ended;

        synchronized boolean add(Consumer<Outcome> action) {
            return !ended && actions.add(action);
        }

        @Override
        public void beforeCompletion() {}

        @Override
        public void afterCompletion(int status) {
            synchronized (this) {
                ended = true;
            }
            Outcome outcome = switch (status) {
                case Status.STATUS_COMMITTED -> Outcome.COMMITTED;
                case Status.STATUS_ROLLEDBACK -> Outcome.ROLLED_BACK;
                default -> Outcome.UNKNOWN;
            };
            actions.forEach(action -> action.accept(outcome));
        }
    }
}
