package io.github.cuckooguard.spring;

import io.github.cuckooguard.annotations.spi.Transactions;
import io.micrometer.core.instrument.binder.http.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.function.SingletonSupplier;

/**
 * Spring's transaction of the calling thread. Spring reports on the innermost transaction, whichever database that is
 * on, so its word is passed on only in an application with one transaction manager. An unknown outcome is always
 * safe: it starts the commit grace.
 */
final class SpringTransactions implements Transactions {
    private final Supplier<Boolean> oneManager;

    SpringTransactions(ListableBeanFactory beans) {
        oneManager = SingletonSupplier.of(() -> BeanFactoryUtils.beanNamesForTypeIncludingAncestors(
                                beans, PlatformTransactionManager.class, true, false)
                        .length
                == 1);
    }

    @Override
    public boolean isActive() {
        return TransactionSynchronizationManager.isActualTransactionActive() && oneManager.get();
    }

    @Override
    public boolean afterCompletion(Consumer<Outcome> action) {
        if (!TransactionSynchronizationManager.isSynchronizationActive()) {
            return false;
        }
        if (TransactionSynchronizationManager.getResource(this) instanceof Waiting waiting) {
            waiting.actions.add(action);
        } else {
            Waiting waiting = new Waiting(isActive());
            waiting.actions.add(action);
            TransactionSynchronizationManager.registerSynchronization(waiting);
            waiting.resume();
        }
        return true;
    }

    /** The actions of one transaction, gathered because Spring sorts its synchronizations at every suspension. */
    private final class Waiting implements TransactionSynchronization {
        private final List<Consumer<Outcome>> actions = new ArrayList<>();
        private final boolean trusted;
        private boolean commitTried;
        private boolean endBegun;
        private boolean committed;

        Waiting(boolean trusted) {
            this.trusted = trusted;
        }

        @Override
        public void suspend() {
            TransactionSynchronizationManager.unbindResourceIfPossible(SpringTransactions.this);
        }

        @Override
        public void resume() {
            suspend();
            TransactionSynchronizationManager.bindResource(SpringTransactions.this, this);
        }

        @Override
        public void beforeCommit(boolean readOnly) {
            commitTried = true;
        }

        @Override
        public void beforeCompletion() {
            endBegun = true;
            suspend();
        }

        @Override
        public void afterCommit() {
            committed = true;
        }

        @Override
        public void afterCompletion(int status) {
            if (TransactionSynchronizationManager.getResource(SpringTransactions.this) == this) {
                suspend();
            }
            Outcome outcome = trusted ? outcomeOf(status) : Outcome.UNKNOWN;
            actions.forEach(action -> action.accept(outcome));
        }

        private Outcome outcomeOf(int status) {
            // A write made in an after-commit callback misses afterCommit, and is stored only when Spring
            // gives the connection back.
            if (status == STATUS_COMMITTED && committed) {
                return Outcome.COMMITTED;
            }
            // Spring also reports a rollback for a commit that threw, which the database may yet carry out.
            return status == STATUS_ROLLED_BACK && endBegun && !commitTried ? Outcome.ROLLED_BACK : Outcome.UNKNOWN;
        }
    }
}
