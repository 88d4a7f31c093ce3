package io.github.cuckooguard.cdi.internal;

import io.github.cuckooguard.annotations.spi.GuardedMethod;
import jakarta.interceptor.InvocationContext;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The plans of one bean class. Containers pass the same {@code Method} each time, so a scan beats hashing it. */
final class ClassPlans {
    /** @param ownRows whether a call may find rows of its transaction that the guard does not know; null if never */
    record Plan(
            Method method, GuardedMethod guarded, @Nullable Predicate<InvocationContext> ownRows) {}

    private final Function<Method, Plan> planner;
    private volatile Plan[] plans = new Plan[0];

    ClassPlans(Function<Method, Plan> planner) {
        this.planner = planner;
    }

    @SuppressWarnings("ReferenceEquality")
    Plan of(Method method) {
        for (Plan plan : plans) {
            if (plan.method() == method) {
                return plan;
            }
        }
        return add(method);
    }

    /** Takes no lock, since planning may create beans. A plan that is lost in a race is made again. */
    private Plan add(Method method) {
        Plan[] known = plans;
        for (Plan plan : known) {
            if (plan.method().equals(method)) {
                return plan;
            }
        }
        Plan[] more = Arrays.copyOf(known, known.length + 1);
        more[known.length] = planner.apply(method);
        plans = more;
        return more[known.length];
    }
}
