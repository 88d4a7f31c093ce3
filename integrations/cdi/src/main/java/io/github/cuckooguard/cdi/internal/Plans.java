package io.github.cuckooguard.cdi.internal;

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
    private final Map<Class<?>, Map<Method, GuardedMethod>> byClass = new ConcurrentHashMap<>();

    @Inject
    Guards guards;

    @Inject
    Contexts contexts;

    @Inject
    Instance<Transactions> transactions;

    /** The plans that all instances of a class share. */
    Map<Method, GuardedMethod> of(Class<?> beanClass) {
        return byClass.computeIfAbsent(beanClass, unused -> new ConcurrentHashMap<>());
    }

    GuardedMethod plan(Method method, Class<?> beanClass) {
        return GuardedMethod.plan(method, beanClass, guards::get, transactions());
    }

    Transactions transactions() {
        return transactions.isResolvable() ? transactions.get() : Transactions.NONE;
    }

    @Nullable
    Executor continuation() {
        return contexts.continuation();
    }
}
