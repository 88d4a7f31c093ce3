package io.github.cuckooguard;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** A clock that moves, and work that runs, only when the test says so, on the test's thread. */
final class ManualBackground implements Background {
    private final Map<String, LongSupplier> steps = new LinkedHashMap<>();
    private final Queue<Runnable> tasks = new ArrayDeque<>();
    // Close to the wrap, which every comparison of times must survive.
    private long now = Long.MAX_VALUE - Duration.ofSeconds(30).toNanos();
    private boolean closed;
    /** Told the role whose rest the guard cuts short. */
    Consumer<String> onWake = role -> {};

    @Override
    public long nanoTime() {
        return now;
    }

    @Override
    public void execute(Runnable task) {
        if (!closed) {
            tasks.add(task);
        }
    }

    @Override
    public Runnable repeat(String role, LongSupplier step) {
        steps.put(role, step);
        return () -> onWake.accept(role);
    }

    @Override
    public void close() {
        closed = true;
        runTasks();
    }

    /** Moves the clock and runs nothing, as for a paused process. */
    void jump(Duration time) {
        now += time.toNanos();
    }

    /** Runs the step of "upkeep" or "feed" once, if the guard has one. */
    void step(String role) {
        if (!closed && steps.containsKey(role)) {
            var unused = steps.get(role).getAsLong();
        }
    }

    /** Runs the oldest task, or puts it last so that another overtakes it. */
    void runOrPutOffTask(boolean run) {
        Runnable task = tasks.poll();
        if (task != null && run) {
            task.run();
        } else if (task != null) {
            tasks.add(task);
        }
    }

    /** May be called from inside a task, which then plays a second thread. */
    void runTasks() {
        for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
            task.run();
        }
    }
}
