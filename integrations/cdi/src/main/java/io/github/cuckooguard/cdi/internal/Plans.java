package io.github.cuckooguard.cdi.internal;

import io.github.cuckooguard.annotations.GuardedLookup;
import io.github.cuckooguard.annotations.spi.GuardedMethod;
import io.github.cuckooguard.annotations.spi.Transactions;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The plan of each guarded method. Normal-scoped, so that an interceptor can be serialised with its bean. */
@ApplicationScoped
@SuppressWarnings("NullAway.Init") // Injected.
public class Plans {
    /** A bean that declares keys only some time after the application has written them. */
    public interface LateWriter {}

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
        // A transaction must find its own rows, which a feed reports after the commit and the listener at the flush.
        boolean hearsLate = lookup != null
                && (!lateWriters.isUnsatisfied() || guards.get(lookup.value()).followsFeed());
        return new ClassPlans.Plan(method, guarded, hearsLate && callers.isResolvable() ? callers.get() : null);
    }

    Transactions transactions() {
        return transactions.isResolvable() ? transactions.get() : Transactions.NONE;
    }

    @Nullable
    Executor continuation() {
        return contexts.continuation();
    }
}
