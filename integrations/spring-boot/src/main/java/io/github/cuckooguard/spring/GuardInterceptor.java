package io.github.cuckooguard.spring;

import io.github.cuckooguard.annotations.GuardedLookup;
import io.github.cuckooguard.annotations.spi.GuardedMethod;
import io.github.cuckooguard.annotations.spi.Invocation;
import io.github.cuckooguard.annotations.spi.UnguardedCalls;
import java.util.concurrent.Executor;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.ProxyMethodInvocation;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Hands the calls of one annotated method to its plan. */
final class GuardInterceptor implements MethodInterceptor {
    private final AnnotatedMethod method;
    private final Guards guards;
    private final SpringTransactions transactions;
    private final @Nullable CacheBypass bypass;
    private final UnguardedCalls unguarded;
    private volatile @Nullable Plan plan;

    private record Plan(GuardedMethod method, boolean lookup, boolean followsFeed) {}

    GuardInterceptor(
            AnnotatedMethod method, Guards guards, SpringTransactions transactions, @Nullable CacheBypass bypass) {
        this.method = method;
        this.guards = guards;
        this.transactions = transactions;
        this.bypass = bypass;
        this.unguarded = new UnguardedCalls(
                method.declaration(),
                "Mark reading transactions readOnly = true, or annotate the method that begins them");
    }

    /** Throws an {@link IllegalArgumentException} that names the method if its annotations are misused. */
    void check() {
        plan = newPlan();
    }

    @Override
    public @Nullable Object invoke(MethodInvocation invocation) throws Throwable {
        Plan current = plan;
        if (current == null) {
            plan = current = newPlan();
        }
        if (current.lookup() && maySeeUndeclaredRows(current)) {
            unguarded.count();
            return invocation.proceed();
        }
        return current.method().invoke(new Call(invocation, bypass == null ? null : bypass.join()));
    }

    /**
     * A transaction finds its own rows before any guard can know of them: a feed reports them only after the commit,
     * and the entity listener only at the flush.
     */
    private static boolean maySeeUndeclaredRows(Plan plan) {
        return TransactionSynchronizationManager.isActualTransactionActive()
                && !TransactionSynchronizationManager.isCurrentTransactionReadOnly()
                && (plan.followsFeed() || (PersistenceUnits.PRESENT && PersistenceUnits.mayHoldEntities()));
    }

    private Plan newPlan() {
        GuardedLookup lookup = method.declaration().getAnnotation(GuardedLookup.class);
        GuardedMethod planned = GuardedMethod.plan(method.declaration(), method.type(), guards::named, transactions);
        if (lookup == null) {
            return new Plan(planned, false, false);
        }
        if (lookup.orThrow() == Throwable.class && method.answersForAbsentRows()) {
            throw method.misuse("Spring Data gives a count of zero or a reference for an absent key, where a denial"
                    + " would give null; annotate a find or exists method instead");
        }
        return new Plan(planned, true, guards.named(lookup.value()).followsFeed());
    }

    private static final class Call implements Invocation {
        private final CacheBypass.@Nullable Miss miss;
        private MethodInvocation invocation;

        Call(MethodInvocation invocation, CacheBypass.@Nullable Miss miss) {
            this.invocation = invocation;
            this.miss = miss;
        }

        @Override
        public @Nullable Object argument(int index) {
            return invocation.getArguments()[index];
        }

        // On a copy, because the cache and other advice further out share the array.
        @Override
        public void setArgument(int index, Object value) {
            Object[] arguments = invocation.getArguments().clone();
            arguments[index] = value;
            invocation = ((ProxyMethodInvocation) invocation).invocableClone(arguments);
        }

        // Spring keeps the user, the request and the transaction on the calling thread.
        @Override
        public @Nullable Executor executor() {
            return null;
        }

        @Override
        public @Nullable Object proceed() throws Throwable {
            if (miss != null) {
                miss.admit();
            }
            return invocation.proceed();
        }
    }
}
