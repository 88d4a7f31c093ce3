package io.github.cuckooguard.jcache;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Ehcache's write-behind queue, which has no public interface. Each stripe works off its operations in order on one
 * executor, so an empty task behind them ends after they do. The stripe's map of pending keys cannot tell that: a
 * finished batch removes a key from it even when a later batch holds the same key.
 */
final class EhcacheWriteQueue implements WriteQueue {
    private static final long POLL_MILLIS = 50;

    private final List<Stripe> stripes = new ArrayList<>();

    /** Throws if this version of Ehcache is built differently. */
    EhcacheWriteQueue(Object nativeCache, boolean batching) throws ReflectiveOperationException {
        Object striped = read(read(nativeCache, "store"), "cacheLoaderWriter");
        for (Object stripe : (List<?>) read(striped, "stripes")) {
            stripes.add(new Stripe(
                    stripe,
                    (ExecutorService) read(stripe, "executor"),
                    (Map<?, ?>) read(stripe, "latest"),
                    batching ? field(stripe, "openBatch") : null));
        }
    }

    @Override
    public List<Object> keys() {
        List<Object> keys = new ArrayList<>();
        stripes.forEach(stripe -> keys.addAll(stripe.pending().keySet()));
        return keys;
    }

    @Override
    public void awaitWritten() throws InterruptedException {
        for (Stripe stripe : stripes) {
            stripe.awaitWritten();
        }
    }

    private static Object read(Object owner, String name) throws ReflectiveOperationException {
        return field(owner, name).get(owner);
    }

    private static Field field(Object owner, String name) throws NoSuchFieldException {
        return Fields.first(owner, field -> field.getName().equals(name))
                .orElseThrow(() -> new NoSuchFieldException(owner.getClass().getName() + "." + name));
    }

    private record Stripe(
            Object queue,
            ExecutorService executor,
            Map<?, ?> pending,
            @Nullable Field openBatch) {
        void awaitWritten() throws InterruptedException {
            // An open batch has reached the executor by the time another, or none, takes its place.
            Object open = currentBatch();
            while (open != null && open == currentBatch() && !executor.isShutdown()) {
                Thread.sleep(POLL_MILLIS);
            }
            try {
                Future<?> marker = executor.submit(() -> {});
                while (!executor.isShutdown()) {
                    try {
                        marker.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
                        return;
                    } catch (TimeoutException stillQueued) {
                        // A closing cache may never run the marker.
                    }
                }
            } catch (RejectedExecutionException | ExecutionException closing) {
                // The wait below covers what a closing cache still writes.
            }
            while (!executor.isTerminated()) {
                Thread.sleep(POLL_MILLIS);
            }
        }

        private @Nullable Object currentBatch() {
            return openBatch == null ? null : Fields.value(openBatch, queue);
        }
    }
}
