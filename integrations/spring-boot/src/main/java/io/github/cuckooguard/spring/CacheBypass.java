package io.github.cuckooguard.spring;

import java.util.concurrent.CompletableFuture;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;

/**
 * Keeps the denials of one {@code @Cacheable} lookup out of its cache. The guard sits behind the cache, so it hides no
 * entry; but Spring stores whatever comes back, "absent" too. So a denial crosses the cache's interceptor, and only
 * that, as an exception, and is a result again on the other side.
 */
final class CacheBypass {
    @SuppressWarnings("ThreadLocalUsage") // One for each method, and set only during its call.
    private final ThreadLocal<@Nullable Miss> current = new ThreadLocal<>();

    /** One call that the cache did not answer. */
    static final class Miss {
        private boolean denied;

        void admit() {
            denied = false;
        }
    }

    /** The miss that reached the guard on this thread, if any. It counts as denied until the guard admits it. */
    @Nullable
    Miss join() {
        Miss miss = current.get();
        if (miss != null) {
            // A call that the method makes of itself is another one.
            current.remove();
            miss.denied = true;
        }
        return miss;
    }

    @Nullable
    Object insideCache(MethodInvocation invocation) throws Throwable {
        Miss miss = new Miss();
        Object result;
        current.set(miss);
        try {
            result = invocation.proceed();
        } finally {
            current.remove();
        }
        if (miss.denied) {
            throw new Denial(result);
        }
        return result;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The stage goes to the method's caller.
    @Nullable
    Object outsideCache(MethodInvocation invocation) throws Throwable {
        Object result;
        try {
            result = invocation.proceed();
        } catch (RuntimeException failure) {
            Denial denial = Denial.in(failure);
            if (denial == null) {
                throw failure;
            }
            return denial.result;
        }
        if (result instanceof CompletableFuture<?> stage && (!stage.isDone() || stage.isCompletedExceptionally())) {
            return withoutDenial(stage);
        }
        return result;
    }

    @SuppressWarnings("unchecked") // A denial's result is what the method itself returned.
    private static <T> CompletableFuture<T> withoutDenial(CompletableFuture<T> stage) {
        return stage.exceptionallyCompose(failure -> {
            Denial denial = Denial.in(failure);
            return denial != null && denial.result != null ? (CompletableFuture<T>) denial.result : stage;
        });
    }

    @SuppressWarnings("serial") // It never leaves the proxy.
    private static final class Denial extends RuntimeException {
        private final transient @Nullable Object result;

        Denial(@Nullable Object result) {
            super("The key was denied, so nothing is cached for it", null, false, false);
            this.result = result;
        }

        static @Nullable Denial in(Throwable failure) {
            return NestedExceptionUtils.getMostSpecificCause(failure) instanceof Denial denial ? denial : null;
        }
    }
}
