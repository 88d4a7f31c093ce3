package io.github.cuckooguard;

import io.github.cuckooguard.internal.DigestLog;
import io.github.cuckooguard.internal.DigestLog.Chunk;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The writes that may yet commit: those that are open, and those closed within the commit grace. The ledger's lock
 * guards it.
 *
 * <p>A write reads no clock. Its grace starts at the next {@link #advance}, which can only lengthen it. When a write's
 * key is unknown, or there are too many to remember, this is <em>blind</em> until that write has settled.
 */
final class Unsettled {
    private final long grace;
    private DigestLog recent;
    private @Nullable KeyWrite<?> oldest;
    private @Nullable KeyWrite<?> newest;
    private int open;
    private int openWithUnknownKey;
    private boolean forgotSinceAdvance;
    private long blindUntil;
    private long now;

    Unsettled(Settings settings, long now) {
        this.grace = settings.commitGrace();
        this.recent = new DigestLog(settings.limits().loggedWrites());
        this.blindUntil = now;
        this.now = now;
    }

    void open(KeyWrite<?> write) {
        write.open = true;
        write.openedAt = now;
        write.older = newest;
        if (newest == null) {
            oldest = write;
        } else {
            newest.newer = write;
        }
        newest = write;
        open++;
    }

    void declare(KeyWrite<?> write, long digest, @Nullable Object exact) {
        if (!write.open) {
            startGrace(digest);
        } else if (digest != KeyType.UNKNOWN) {
            write.remember(digest, exact);
        } else if (!write.hasUnknownKey) {
            write.hasUnknownKey = true;
            openWithUnknownKey++;
        }
    }

    void end(KeyWrite<?> write, boolean transactionEnded) {
        unlink(write);
        if (write.hasUnknownKey) {
            openWithUnknownKey--;
            forgotSinceAdvance |= !transactionEnded;
        }
        for (int i = 0; !transactionEnded && i < write.size(); i++) {
            startGrace(write.digest(i));
        }
    }

    private void unlink(KeyWrite<?> write) {
        if (write.older == null) {
            oldest = write.newer;
        } else {
            write.older.newer = write.newer;
        }
        if (write.newer == null) {
            newest = write.older;
        } else {
            write.newer.older = write.older;
        }
        write.older = null;
        write.newer = null;
        write.open = false;
        open--;
    }

    void startGrace(long digest) {
        if (digest == KeyType.UNKNOWN || !recent.add(digest)) {
            forgotSinceAdvance = true;
        }
    }

    /** Starts the grace of newly closed writes, and ends that of old ones. The time must be read under the lock. */
    void advance(long now) {
        this.now = now;
        recent.seal(now + grace);
        recent.expire(now);
        if (forgotSinceAdvance) {
            forgotSinceAdvance = false;
            blindUntil = now + grace;
        }
    }

    /** Whether a key may yet commit that {@link #snapshot} lacks. Call {@link #advance} first. */
    boolean isBlind() {
        return openWithUnknownKey > 0 || now - blindUntil < 0;
    }

    /** Every unsettled key, with the earliest time that it could settle. Call {@link #advance} first. */
    List<Chunk> snapshot() {
        LongStream.Builder digests = LongStream.builder();
        for (KeyWrite<?> write = oldest; write != null; write = write.newer) {
            for (int i = 0; i < write.size(); i++) {
                digests.add(write.digest(i));
            }
        }
        List<Chunk> chunks = recent.chunks();
        chunks.add(0, new Chunk(digests.build().toArray(), now));
        return chunks;
    }

    void close() {
        recent = new DigestLog(0);
    }

    int openWrites() {
        return open;
    }

    long oldestOpenAge(long now) {
        return oldest == null ? 0 : now - oldest.openedAt;
    }

    long bytes() {
        return recent.size() * Long.BYTES;
    }
}
