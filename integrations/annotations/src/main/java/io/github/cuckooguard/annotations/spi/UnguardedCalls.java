package io.github.cuckooguard.annotations.spi;

import java.lang.reflect.Method;
import java.util.concurrent.atomic.AtomicInteger;

/** Says once that a lookup keeps passing its guard by, which no statistic of that guard can show. */
public final class UnguardedCalls {
    static final int WORTH_TELLING = 10_000;

    private final AtomicInteger calls = new AtomicInteger();
    private final Method method;
    private final String advice;

    public UnguardedCalls(Method method, String advice) {
        this.method = method;
        this.advice = advice;
    }

    /** Counts a call that was not guarded because its transaction may hold rows that the guard has not heard of. */
    public void count() {
        if (calls.get() < WORTH_TELLING && calls.incrementAndGet() == WORTH_TELLING) {
            System.getLogger(UnguardedCalls.class.getName())
                    .log(
                            System.Logger.Level.WARNING,
                            GuardedMethod.describe(method) + " has run unguarded " + WORTH_TELLING + " times, inside"
                                    + " transactions that may hold rows which the guard has not heard of. " + advice);
        }
    }
}
