package io.github.cuckooguard;

import java.util.Arrays;
import java.util.List;

/**
 * Notes which of some keys are written while the source is asked about them, since its answer on those is then stale.
 * The ledger's lock guards the marks.
 */
final class Watch {
    private final long[] digests;
    private final boolean[] written;

    Watch(List<? extends Keys.Kept<?>> keys) {
        digests = keys.stream().mapToLong(Keys.Kept::digest).sorted().distinct().toArray();
        written = new boolean[digests.length];
    }

    void noteWrite(long digest) {
        int at = indexOf(digest);
        if (at >= 0) {
            written[at] = true;
        }
    }

    void noteWriteOfEveryKey() {
        Arrays.fill(written, true);
    }

    boolean wasWritten(long digest) {
        return written[indexOf(digest)];
    }

    boolean covers(long digest) {
        return indexOf(digest) >= 0;
    }

    private int indexOf(long digest) {
        return Arrays.binarySearch(digests, digest);
    }
}
