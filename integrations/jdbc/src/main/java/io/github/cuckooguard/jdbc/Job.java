package io.github.cuckooguard.jdbc;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Work in a fresh transaction, on a thread of its own. So the caller can always give up, even where a driver cannot; no
 * transaction bound to the caller's thread is joined; and the caller's interrupt never reaches a driver. H2 would close
 * the application's database file on one.
 */
final class Job<T> {
    private static final Duration CANCEL_PATIENCE = Duration.ofMillis(500);
    private static final Duration EXIT_PATIENCE = Duration.ofSeconds(2);

    interface Work<T> {
        T run(Database database) throws SQLException;
    }

    private final CompletableFuture<T> result = new CompletableFuture<>();
    private final CountDownLatch answered = new CountDownLatch(1);
    private final Thread worker;
    private @Nullable Session session;

    private Job(DataSource dataSource, Work<T> work) {
        worker = daemon("cuckoo-guard-jdbc", () -> {
            try {
                result.complete(run(dataSource, work));
            } catch (Throwable e) {
                result.completeExceptionally(e);
            } finally {
                answered.countDown();
            }
        });
    }

    static <T> Job<T> start(DataSource dataSource, Work<T> work) {
        var job = new Job<>(dataSource, work);
        job.worker.start();
        return job;
    }

    private static Thread daemon(String name, Runnable task) {
        // Inherited thread-locals could carry the caller's transaction or tenant.
        var thread = new Thread(null, task, name, 0, false);
        thread.setDaemon(true);
        return thread;
    }

    private T run(DataSource dataSource, Work<T> work) throws SQLException {
        try (var opened = new Session(Connections.borrow(dataSource))) {
            synchronized (this) {
                session = opened;
            }
            if (Thread.interrupted() || result.isDone()) {
                throw new SQLException("cancelled");
            }
            // A lazy DataSource connects only here.
            Database database = Database.of(opened);
            answered.countDown();
            database.begin();
            return work.run(database);
        }
    }

    /** Whether the data source gave a connection, or an error, in time. */
    boolean awaitConnection(Duration timeout) throws InterruptedException {
        return answered.await(NANOSECONDS.convert(timeout), NANOSECONDS);
    }

    boolean isDone() {
        return result.isDone();
    }

    /** Runs the action when the work has ended or was cancelled. */
    @SuppressWarnings("FutureReturnValueIgnored") // The outcome is read by await.
    void whenDone(Runnable action) {
        result.whenComplete((value, failure) -> action.run());
    }

    /** The result. Whatever happens, the work is stopped afterwards. */
    T await(Duration timeout) throws SQLException {
        try {
            return result.get(NANOSECONDS.convert(timeout), NANOSECONDS);
        } catch (TimeoutException e) {
            throw new SQLTimeoutException("the database did not answer within " + timeout.toMillis() + " ms", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SQLException("interrupted while waiting for the database", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof SQLException failure) {
                throw failure;
            } else if (e.getCause() instanceof RuntimeException failure) {
                throw failure;
            }
            throw new SQLException(e.getCause());
        } finally {
            stop();
        }
    }

    /** Cancels, and gives the connection a moment to return to its pool. */
    void stop() {
        cancel();
        join(EXIT_PATIENCE);
    }

    /** Fails the job at once, and stops its statement in the background. */
    void cancel() {
        if (!result.completeExceptionally(new SQLException("cancelled"))) {
            return;
        }
        Session open;
        synchronized (this) {
            open = session;
            Thread.State state = worker.getState();
            if (open == null && (state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING)) {
                // It is queueing at a pool, and not reading a file.
                worker.interrupt();
            }
        }
        if (open != null) {
            daemon("cuckoo-guard-jdbc-cancel", () -> {
                        open.cancel();
                        join(CANCEL_PATIENCE);
                        open.abort();
                    })
                    .start();
        }
    }

    private void join(Duration patience) {
        boolean interrupted = Thread.interrupted();
        try {
            worker.join(patience.toMillis());
        } catch (InterruptedException e) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
