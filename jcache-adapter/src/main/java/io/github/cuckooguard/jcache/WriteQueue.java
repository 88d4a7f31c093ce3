package io.github.cuckooguard.jcache;

import java.util.List;

/** The queue of a cache that writes behind. */
interface WriteQueue {
    /** The keys that are waiting now. */
    List<Object> keys();

    /** Returns once the writer has finished, or failed, with everything that was queued before this call. */
    void awaitWritten() throws InterruptedException;
}
