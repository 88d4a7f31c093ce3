package io.github.cuckooguard.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A bounded list of digests that is cheap to append to, and is read and dropped in sealed chunks. */
public final class DigestLog {
    /** Digests that no longer change, so that they can be read without the lock. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and a copy would double the memory.
    public record Chunk(long[] digests, long expiresAt) {}

    private static final int FIRST_CHUNK = 16;
    private static final int LARGEST_CHUNK = 8192;
    private static final int RECENT = 256;

    private final long limit;
    private final ArrayDeque<Chunk> sealed = new ArrayDeque<>();
    private final List<long[]> filled = new ArrayList<>();
    // Where in the tail a digest was last put, so that a hot key is not logged over and over.
    private final short[] recent = new short[RECENT];
    private long[] tail = new long[FIRST_CHUNK];
    private int inTail;
    private long size;

    public DigestLog(long limit) {
        this.limit = limit;
    }

    /** False if the log, or the heap, is full and it does not have the digest. */
    public boolean add(long digest) {
        int hint = (int) ((digest * 0x9e3779b97f4a7c15L) >>> 56);
        if (recent[hint] < inTail && tail[recent[hint]] == digest) {
            return true;
        }
        if (size >= limit || (inTail == tail.length && !extend())) {
            return false;
        }
        recent[hint] = (short) inTail;
        tail[inTail++] = digest;
        size++;
        return true;
    }

    private boolean extend() {
        try {
            if (inTail == LARGEST_CHUNK) {
                long[] next = new long[LARGEST_CHUNK];
                filled.add(tail);
                tail = next;
                inTail = 0;
            } else {
                tail = Arrays.copyOf(tail, 2 * inTail);
            }
            return true;
        } catch (OutOfMemoryError e) {
            // Callers cope with a full log. An error would leave their step half done.
            return false;
        }
    }

    /** Seals all that was added since the last seal. */
    public void seal(long expiresAt) {
        if (inTail > 0) {
            filled.add(Arrays.copyOf(tail, inTail));
            tail = new long[FIRST_CHUNK];
            inTail = 0;
        }
        filled.forEach(digests -> sealed.add(new Chunk(digests, expiresAt)));
        filled.clear();
    }

    /** Drops the sealed chunks whose time has come. */
    public void expire(long now) {
        while (!sealed.isEmpty() && now - sealed.element().expiresAt() >= 0) {
            size -= sealed.remove().digests().length;
        }
    }

    /** The sealed chunks, oldest first. */
    public List<Chunk> chunks() {
        return new ArrayList<>(sealed);
    }

    /** Empties the log and returns what it had. */
    public List<Chunk> drain() {
        seal(0);
        List<Chunk> chunks = chunks();
        sealed.clear();
        size = 0;
        return chunks;
    }

    public long size() {
        return size;
    }
}
