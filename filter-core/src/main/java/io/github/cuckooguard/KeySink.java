package io.github.cuckooguard;

import java.util.function.Consumer;

/**
 * Takes the keys of a scan, from any number of threads, until the scan returns. It ignores null, and throws {@link
 * java.util.concurrent.CancellationException} once the guard has given the scan up.
 *
 * @param <K> the type of the keys
 */
public interface KeySink<K> extends Consumer<K> {
    /** Takes a {@code Long} or {@code Integer} key without boxing it. */
    void acceptLong(long key);

    /**
     * Says how to break off a scan that an interrupt would not end, such as one blocked on a socket. It runs on another
     * thread when the guard closes or the scan times out. A later call replaces it.
     */
    void onCancel(Runnable abort);
}
