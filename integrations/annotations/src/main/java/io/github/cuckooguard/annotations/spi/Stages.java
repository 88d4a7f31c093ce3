package io.github.cuckooguard.annotations.spi;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs code at the true end of a call, which for a method that returns a stage is the end of that stage. */
@SuppressWarnings("FutureReturnValueIgnored") // An interceptor hands its stage to the caller as an Object.
final class Stages {
    private Stages() {}

    /** What follows a call: its result, or its failure. */
    interface Ending extends BiConsumer<@Nullable Object, @Nullable Throwable> {}

    /** The rest of a call that returns a stage. */
    interface Rest<T> {
        @Nullable
        Object run(T verdict) throws Throwable;
    }

    /** Proceeds, and runs the ending before the caller can see the outcome. */
    static @Nullable Object proceed(Invocation call, boolean async, Ending ending) throws Throwable {
        Object result;
        try {
            result = call.proceed();
        } catch (Throwable failure) {
            ending.accept(null, failure);
            throw failure;
        }
        if (!async || result == null) {
            ending.accept(result, null);
            return result;
        }
        // Not the stage that whenComplete returns: cancelling that one would skip the ending.
        CompletableFuture<@Nullable Object> seen = new CompletableFuture<>();
        ((CompletionStage<?>) result).whenComplete((value, failure) -> {
            try {
                ending.accept(value, failure);
            } finally {
                if (failure == null) {
                    seen.complete(value);
                } else {
                    seen.completeExceptionally(failure);
                }
            }
        });
        return seen;
    }

    /** Watches a stage that the caller gets as it is, and so can still cancel. */
    static @Nullable Object observe(@Nullable Object stage, Ending ending) {
        if (stage != null) {
            ((CompletionStage<?>) stage).whenComplete(ending);
        }
        return stage;
    }

    /**
     * Goes on once a verdict is in, without blocking. A late one arrives on the guard's thread, so the rest moves to the
     * container's executor. A call that would lose its transaction or context by moving goes ahead unguarded.
     */
    static <T> @Nullable Object after(
            CompletableFuture<T> verdict, Invocation call, Transactions transactions, Rest<T> rest) throws Throwable {
        if (verdict.isDone()) {
            return rest.run(verdict.join());
        }
        Executor executor = transactions.isActive() ? null : call.executor();
        if (executor == null) {
            return call.proceed();
        }
        Function<T, CompletionStage<Object>> next = value -> {
            try {
                @SuppressWarnings("unchecked") // Only read from.
                CompletionStage<Object> stage = (CompletionStage<Object>) rest.run(value);
                return stage != null ? stage : CompletableFuture.completedFuture(null);
            } catch (Throwable failure) {
                return CompletableFuture.failedFuture(failure);
            }
        };
        return verdict.thenComposeAsync(next, executor);
    }
}
