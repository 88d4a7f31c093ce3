package io.github.cuckooguard.cdi.internal;

import jakarta.enterprise.context.ContextNotActiveException;
import jakarta.enterprise.context.RequestScoped;
import jakarta.enterprise.context.control.RequestContextController;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.spi.BeanContainer;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Gives application code, on a thread that is not the container's, the surroundings that it expects. */
@Singleton
public class Contexts {
    /** Captures the calling thread's contexts. */
    public interface Propagation {
        /** Runs tasks in those contexts on the thread that submits them; null if that is not possible. */
        @Nullable
        Executor capture();
    }

    /** Ends what {@link #enter} began. */
    interface Scope extends AutoCloseable {
        @Override
        void close();
    }

    private static final Executor ASYNC = new CompletableFuture<Void>().defaultExecutor();

    private final Instance<RequestContextController> controllers;
    private final BeanContainer container;
    private final ClassLoader loader;
    private final @Nullable Propagation propagation;

    @Inject
    Contexts(
            Instance<RequestContextController> controllers,
            BeanContainer container,
            BeanResources resources,
            Instance<Propagation> propagation) {
        this.controllers = controllers;
        this.container = container;
        this.loader = resources.classLoader();
        this.propagation = propagation.isResolvable() ? propagation.get() : null;
    }

    /** Activates a request context, unless one is active, and the application's class loader. */
    Scope enter() {
        Instance.Handle<RequestContextController> controller = controllers.getHandle();
        boolean activated = controller.get().activate();
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        return () -> {
            try (controller) {
                if (activated) {
                    controller.get().deactivate();
                }
            } finally {
                thread.setContextClassLoader(before);
            }
        };
    }

    /** Where the caller's call can go on later, or null if it would lose its request on the way. */
    @Nullable
    Executor continuation() {
        Executor captured = propagation == null ? null : propagation.capture();
        if (captured != null) {
            return task -> ASYNC.execute(() -> captured.execute(task));
        }
        if (inRequest()) {
            return null;
        }
        return task -> ASYNC.execute(() -> {
            try (Scope ignored = enter()) {
                task.run();
            }
        });
    }

    private boolean inRequest() {
        try {
            return container.getContext(RequestScoped.class).isActive();
        } catch (ContextNotActiveException e) {
            return false;
        }
    }
}
