package io.github.cuckooguard.cdi.internal;

import io.github.cuckooguard.annotations.GuardBinding;
import jakarta.annotation.Priority;
import jakarta.inject.Inject;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import jakarta.transaction.Transactional;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Runs just outside {@code @Transactional}, on the guarded methods that have it, to see who begins the transaction. */
@Interceptor
@GuardBinding
@Transactional
@Priority(Interceptor.Priority.PLATFORM_BEFORE + 199)
public class TransactionStart implements Serializable {
    private static final long serialVersionUID = 1;

    private final JtaTransactions transactions;

    @Inject
    TransactionStart(JtaTransactions transactions) {
        this.transactions = transactions;
    }

    @AroundInvoke
    @Nullable
    Object intercept(InvocationContext call) throws Exception {
        transactions.beforeTransactional(call);
        return call.proceed();
    }
}
