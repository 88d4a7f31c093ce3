package io.github.cuckooguard.cdi.internal;

import io.github.cuckooguard.annotations.GuardBinding;
import io.github.cuckooguard.annotations.spi.Invocation;
import jakarta.annotation.Priority;
import jakarta.inject.Inject;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import java.io.Serializable;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.concurrent.Executor;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs innermost. A write thus sees the transaction that its method runs in, and a denial skips nothing but the
 * method's body: no security check, validation or cache.
 */
@Interceptor
@GuardBinding
@Priority(Interceptor.Priority.PLATFORM_AFTER + 1000)
public class GuardInterceptor implements Serializable {
    private static final long serialVersionUID = 1;

    private final Plans plans;
    private transient volatile @Nullable ClassPlans ofBean;

    @Inject
    GuardInterceptor(Plans plans) {
        this.plans = plans;
    }

    @AroundInvoke
    @Nullable
    Object intercept(InvocationContext context) throws Exception {
        ClassPlans known = ofBean;
        if (known == null) {
            known = plans.of(context.getTarget().getClass());
            ofBean = known;
        }
        ClassPlans.Plan plan = known.of(context.getMethod());
        Predicate<InvocationContext> ownRows = plan.ownRows();
        if (ownRows != null && ownRows.test(context)) {
            return context.proceed();
        }
        try {
            return plan.guarded().invoke(new Call(context, plans));
        } catch (Exception | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new UndeclaredThrowableException(e);
        }
    }

    private record Call(InvocationContext context, Plans plans) implements Invocation {
        @Override
        public @Nullable Object argument(int index) {
            return context.getParameters()[index];
        }

        @Override
        public void setArgument(int index, Object value) {
            Object[] arguments = context.getParameters().clone();
            arguments[index] = value;
            context.setParameters(arguments);
        }

        @Override
        public @Nullable Object proceed() throws Exception {
            return context.proceed();
        }

        @Override
        public @Nullable Executor executor() {
            return plans.continuation();
        }
    }
}
