package io.github.cuckooguard.jcache;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeyWrite;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a write open while its key waits in a write-behind queue. A queued key may be in neither the cache nor the
 * source for any length of time, so a rebuild would drop it once the commit grace had passed.
 *
 * <p>Keys gather in one open write. A thread takes that write, waits until the queue has worked off all that it held
 * then, and closes it; meanwhile the next one gathers. The thread ends when there is nothing to wait for.
 */
final class WriteBehindHold<K> {
    private static final long GATHER_MILLIS = 100;

    private final KeyGuard<K> guard;
    private final WriteQueue queue;
    private @Nullable KeyWrite<K> gathering;
    private boolean running;

    @SuppressWarnings("unchecked") // The queue holds the cache's keys.
    WriteBehindHold(KeyGuard<K> guard, WriteQueue queue) {
        this.guard = guard;
        this.queue = queue;
        untilWritten((List<K>) queue.keys());
    }

    /** Call after the keys have been queued, and before the write that declared them is closed. */
    synchronized void untilWritten(List<K> keys) {
        if (keys.isEmpty()) {
            return;
        }
        if (gathering == null) {
            gathering = guard.beginWriteAll(keys);
        } else {
            keys.forEach(gathering::declare);
        }
        if (!running) {
            Thread thread = new Thread(this::closeAsWritten, "cuckoo-guard-" + guard.name() + "-write-behind");
            thread.setDaemon(true);
            thread.start();
            running = true;
        }
    }

    private void closeAsWritten() {
        for (KeyWrite<K> write = take(); write != null; write = take()) {
            while (true) {
                try {
                    Thread.sleep(GATHER_MILLIS);
                    queue.awaitWritten();
                    break;
                } catch (InterruptedException ignored) {
                    // Giving up would drop keys that are still queued.
                }
            }
            write.close();
        }
    }

    private synchronized @Nullable KeyWrite<K> take() {
        KeyWrite<K> write = gathering;
        gathering = null;
        running = write != null;
        return write;
    }
}
