package io.github.cuckooguard;

import java.lang.System.Logger.Level;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;

/** The real clock, and daemon threads that are gone after {@link #close}. */
final class DaemonThreads implements Background {
    private static final long PATIENCE = TimeUnit.MILLISECONDS.toNanos(300);
    private static final long LAST_WAIT = TimeUnit.SECONDS.toNanos(3);
    private static final long REST_AFTER_ERROR = TimeUnit.SECONDS.toNanos(1);

    private final String name;
    private final Log log;
    // A source may need the application's class loader, whichever thread happens to start a worker.
    private final ClassLoader classLoader = Thread.currentThread().getContextClassLoader();
    private final Set<GuardThread> threads = ConcurrentHashMap.newKeySet();
    private final ExecutorService workers;
    // Tasks for which no thread could be started. Whoever queued one waits for it, so none may be lost.
    private final Queue<Runnable> deferred = new ConcurrentLinkedQueue<>();
    private volatile boolean closed;

    DaemonThreads(String name) {
        this(name, UnaryOperator.identity());
    }

    /** Tests wrap the factory of workers to make it fail. */
    DaemonThreads(String name, UnaryOperator<ThreadFactory> workerFactory) {
        this.name = name;
        this.log = new Log(name);
        this.workers = new ThreadPoolExecutor(
                0,
                Integer.MAX_VALUE,
                10,
                TimeUnit.SECONDS,
                new SynchronousQueue<>(),
                workerFactory.apply(task -> thread("worker", task)));
    }

    /** Whether the current thread is one of some guard's. */
    static boolean isGuardThread() {
        return Thread.currentThread() instanceof GuardThread;
    }

    /** Whether the current thread is inside {@link #askSource}. */
    static boolean isAskingSource() {
        return Thread.currentThread() instanceof GuardThread thread && thread.askingSource;
    }

    /** Marks a call to the source, which may itself read through a guarded cache or method and must see the truth. */
    static <T> T askSource(Callable<T> call) throws Exception {
        if (!(Thread.currentThread() instanceof GuardThread thread)) {
            return call.call();
        }
        thread.askingSource = true;
        try {
            return call.call();
        } finally {
            thread.askingSource = false;
        }
    }

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }

    @Override
    public void execute(Runnable task) {
        try {
            workers.execute(task);
        } catch (RejectedExecutionException e) {
            log.at(Level.TRACE, "dropped a task after close.", e);
        } catch (OutOfMemoryError e) {
            long self = Thread.currentThread().getId();
            threads.removeIf(thread -> thread.creator == self && thread.getState() == Thread.State.NEW);
            deferred.add(task);
        }
    }

    @Override
    public Runnable repeat(String role, LongSupplier step) {
        Thread thread = thread(role, () -> {
            while (!closed) {
                long rest = runStep(step);
                if (!closed && !Thread.interrupted()) {
                    LockSupport.parkNanos(rest);
                }
            }
        });
        thread.start();
        return () -> LockSupport.unpark(thread);
    }

    private long runStep(LongSupplier step) {
        try {
            Runnable task = deferred.poll();
            if (task != null) {
                execute(task);
            }
            return step.getAsLong();
        } catch (RuntimeException | Error e) {
            log.at(Level.ERROR, "failed in its upkeep, and will go on.", e);
            return REST_AFTER_ERROR;
        }
    }

    private Thread thread(String role, Runnable task) {
        threads.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
        GuardThread thread = new GuardThread(task, "cuckoo-guard-" + name + "-" + role);
        thread.setDaemon(true);
        // The default handler would print the message, and workers run the user's code on keys.
        thread.setUncaughtExceptionHandler(
                (failed, e) -> log.withoutKeys(Level.WARNING, "failed in a background task", e));
        thread.setContextClassLoader(classLoader);
        threads.add(thread);
        return thread;
    }

    @Override
    public void close() {
        closed = true;
        workers.shutdown();
        threads.removeIf(Thread.currentThread()::equals);
        threads.forEach(LockSupport::unpark);
        // Interrupts come last: one during file I/O closes the channel under an embedded database.
        join(PATIENCE);
        threads.forEach(Thread::interrupt);
        join(LAST_WAIT);
        if (threads.stream().anyMatch(Thread::isAlive)) {
            log.at(Level.WARNING, "is closed, but a call to its source, feed or listener ignores interrupts.", null);
        }
    }

    private void join(long nanos) {
        long deadline = nanoTime() + nanos;
        try {
            for (Thread thread : threads) {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadline - nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static final class GuardThread extends Thread {
        private final long creator = Thread.currentThread().getId();
        private boolean askingSource;

        GuardThread(Runnable task, String name) {
            // No inherited thread-locals: they could hold the starting thread's transaction or tenant.
            super(null, task, name, 0, false);
        }
    }
}
