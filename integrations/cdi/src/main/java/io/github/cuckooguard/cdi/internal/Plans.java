package io.github.cuckooguard.cdi.internal;

import io.github.cuckooguard.annotations.GuardedLookup;
import io.github.cuckooguard.annotations.spi.GuardedMethod;
import io.github.cuckooguard.annotations.spi.Transactions;
import io.github.cuckooguard.annotations.spi.UnguardedCalls;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.interceptor.InvocationContext;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The plan of each guarded method. Normal-scoped, so that an interceptor can be serialised with its bean. */
@ApplicationScoped
@SuppressWarnings("NullAway.Init") // Injected.
public class Plans {
    /** A bean that declares keys only some time after the application has written them. */
    public interface LateWriter {
        /** Whether each transaction with an undeclared key of this guard {@link CallersTransaction#hasWritten}. */
        boolean marksTransactions(String guardName);
    }

    private final Map<Class<?>, ClassPlans> byClass = new ConcurrentHashMap<>();

    @Inject
    Guards guards;

    @Inject
    Contexts contexts;

    @Inject
    Instance<Transactions> transactions;

    @Inject
    Instance<CallersTransaction> callers;

    @Inject
    Instance<LateWriter> lateWriters;

    /** The plans that all instances of a class share. */
    ClassPlans of(Class<?> beanClass) {
        return byClass.computeIfAbsent(beanClass, unused -> new ClassPlans(method -> plan(method, beanClass)));
    }

    ClassPlans.Plan plan(Method method, Class<?> beanClass) {
        GuardedMethod guarded = GuardedMethod.plan(method, beanClass, guards::get, transactions());
        GuardedLookup lookup = method.getAnnotation(GuardedLookup.class);
        return new ClassPlans.Plan(method, guarded, lookup == null ? null : ownRows(method, lookup.value()));
    }

    /** A transaction must find its own rows, which a feed reports after the commit and the listener at the flush. */
    private @Nullable Predicate<InvocationContext> ownRows(Method method, String guardName) {
        boolean followsFeed = guards.get(guardName).followsFeed();
        if (!callers.isResolvable() || (!followsFeed && lateWriters.isUnsatisfied())) {
            return null;
        }
        CallersTransaction transaction = callers.get();
        LateWriter listener = followsFeed ? null : lateWriters.get();
        UnguardedCalls unguarded = new UnguardedCalls(method, "Annotate the method that begins the transaction");
        return call -> {
            if (!transaction.surrounds(call)
                    || (listener != null && listener.marksTransactions(guardName) && !transaction.hasWritten())) {
                return false;
            }
            unguarded.count();
            return true;
        };
    }

    Transactions transactions() {
        return transactions.isResolvable() ? transactions.get() : Transactions.NONE;
    }

    @Nullable
    Executor continuation() {
        return contexts.continuation();
    }
}
