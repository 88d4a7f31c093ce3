package io.github.cuckooguard.annotations.spi;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** One intercepted call, as the container presents it. */
public interface Invocation {
    /** The argument at a position. */
    @Nullable
    Object argument(int index);

    /** Replaces an argument before {@link #proceed()}. */
    void setArgument(int index, Object value);

    /** Runs the method. Called at most once. */
    @Nullable
    Object proceed() throws Throwable;

    /**
     * Where to proceed when a lookup that returns a stage had to wait for the guard's feed and was then admitted. It
     * is asked for on the caller's thread, so that it can carry the caller's context along.
     *
     * @return null if the call must stay on this thread; the lookup is then admitted without waiting
     */
    default @Nullable Executor executor() {
        return new CompletableFuture<Void>().defaultExecutor();
    }
}
