package io.github.cuckooguard.internal;

import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * Buckets of four fingerprints, after Fan et al., "Cuckoo Filter: Practically Better Than Bloom".
 *
 * <p>It departs from the paper in three ways. The two buckets of a fingerprint lie in one <em>block</em>, so that they
 * are near in memory and the table may have any number of blocks. A fingerprint is stored once for its pair of buckets
 * (its <em>class</em>), so repeats take no room and the caller must know that a class is its own before it removes it.
 * And an insert finds its whole path before it moves anything, so one that fails changes nothing.
 *
 * <p>One thread changes the table; any number read it. A hit needs no care. A miss may be a fingerprint that moved
 * between the reader's two reads, so it counts only if {@link #unchangedSince} accepts the stamp taken before it. The
 * stamp is a seqlock: odd while fingerprints move. A store rewrites its neighbours with the values they had, so a torn
 * read can differ only in the slot that is being changed.
 */
public final class CuckooTable {
    /** What {@link #insert} did. */
    public enum Insert {
        STORED,
        ALREADY_THERE,
        NO_ROOM
    }

    private static final AtomicIntegerFieldUpdater<CuckooTable> STAMP =
            AtomicIntegerFieldUpdater.newUpdater(CuckooTable.class, "stamp");

    // The width at which a bucket is one long, and the lowest and highest bit of each fingerprint in it.
    private static final int BITS = 16;
    private static final long MASK = 0xffff;
    private static final long LOWS = 0x0001_0001_0001_0001L;
    private static final long HIGHS = 0x8000_8000_8000_8000L;

    // One of these two holds the slots.
    private final long[] words;
    private final @Nullable PackedBuckets packed;
    private final long seed;
    private final int buckets;
    private final int blockMask;
    private final int bits;
    private final Relocation relocation = new Relocation(this);
    private volatile int stamp;

    /**
     * An empty table. Its size must be within {@link Sizing#MAX_BYTES}. Any count of buckets is correct, but only one
     * from {@link Sizing} fills well: with an odd count, a fingerprint has one bucket.
     */
    public CuckooTable(int buckets, int bits, long seed) {
        this.words = new long[bits == BITS ? buckets : 0];
        this.packed = bits == BITS ? null : new PackedBuckets(buckets, bits);
        this.seed = seed;
        this.buckets = buckets;
        this.blockMask = Math.min(Integer.lowestOneBit(buckets), Sizing.BLOCK) - 1;
        this.bits = bits;
    }

    /** Stafford's variant 13 of the MurmurHash3 finaliser: every input bit reaches every output bit. */
    public static long mix(long x) {
        long scrambled = scramble(x);
        return scrambled ^ scrambled >>> 31;
    }

    // Without the first shift, ids that end in many zero bits would match up to four times too often.
    private static long scramble(long x) {
        x = (x ^ x >>> 30) * 0xbf58476d1ce4e5b9L;
        return (x ^ x >>> 27) * 0x94d049bb133111ebL;
    }

    /**
     * The hash whose upper half gives a digest's bucket and whose lower half gives its fingerprint. It leaves out the
     * last step of {@link #mix}, which only folds the one half into the other.
     */
    public long hash(long digest) {
        return scramble(digest ^ seed);
    }

    /** Never zero, which marks an empty slot. */
    public long fingerprint(long hash) {
        long fingerprint = (hash & 0xffff_ffffL) >>> (Integer.SIZE - (packed == null ? BITS : bits));
        return fingerprint == 0 ? 1 : fingerprint;
    }

    public int firstBucket(long hash) {
        return (int) (((hash >>> 32) * buckets) >>> 32);
    }

    public int otherBucket(int bucket, long fingerprint) {
        // Without the multiplication, a narrow fingerprint would reach only a corner of the block.
        return bucket ^ ((int) fingerprint * 0x9e3779b9 & blockMask);
    }

    /** Equal for two hashes exactly when the table cannot tell them apart. Never zero. */
    long classOf(long hash) {
        long fingerprint = fingerprint(hash);
        int first = firstBucket(hash);
        return (long) Math.min(first, otherBucket(first, fingerprint)) << 32 | fingerprint;
    }

    /** Whether the hash's class is stored. Without the lock, a miss needs a stamp. */
    public boolean probe(long hash) {
        long fingerprint = fingerprint(hash);
        int first = firstBucket(hash);
        return holds(first, otherBucket(first, fingerprint), fingerprint);
    }

    /** {@link #probe(long)}, given the {@link #firstWord} of both buckets. */
    boolean probe(long hash, long firstWord, long secondWord) {
        return packed == null ? eitherHolds(firstWord, secondWord, fingerprint(hash)) : probe(hash);
    }

    /** The word that a bucket starts with. */
    long firstWord(int bucket) {
        return packed == null ? words[bucket] : packed.firstWord(bucket);
    }

    private boolean holds(int first, int second, long fingerprint) {
        return packed == null
                ? eitherHolds(words[first], words[second], fingerprint)
                : (packed.matches(first, fingerprint) | packed.matches(second, fingerprint)) != 0;
    }

    private static boolean eitherHolds(long word, long other, long fingerprint) {
        return ((lanesOf(fingerprint, word, LOWS) | lanesOf(fingerprint, other, LOWS)) & HIGHS) != 0;
    }

    /** Stores the hash's class unless it is there, moving other fingerprints aside if need be. */
    public Insert insert(long hash) {
        long fingerprint = fingerprint(hash);
        int first = firstBucket(hash);
        int second = otherBucket(first, fingerprint);
        if (holds(first, second, fingerprint)) {
            return Insert.ALREADY_THERE;
        }
        long freeInFirst = matches(first, 0);
        long freeInSecond = matches(second, 0);
        if ((freeInFirst | freeInSecond) == 0) {
            return relocation.place(fingerprint, first, second) ? Insert.STORED : Insert.NO_ROOM;
        }
        // Taking the emptier bucket spares most relocations. No branch: the choice cannot be predicted.
        int useSecond = (Long.bitCount(freeInFirst) - Long.bitCount(freeInSecond)) >> 31;
        long free = freeInFirst ^ ((freeInFirst ^ freeInSecond) & useSecond);
        set(first ^ ((first ^ second) & useSecond), slotOf(free), fingerprint);
        return Insert.STORED;
    }

    /** Empties the slot of the hash's class, which must be stored. */
    void remove(long hash) {
        long fingerprint = fingerprint(hash);
        int first = firstBucket(hash);
        int bucket = matches(first, fingerprint) != 0 ? first : otherBucket(first, fingerprint);
        set(bucket, slotOf(matches(bucket, fingerprint)), 0);
    }

    boolean areFull(int first, int second) {
        return !holds(first, second, 0);
    }

    /** A free slot of the bucket, or -1. */
    int freeSlot(int bucket) {
        long free = matches(bucket, 0);
        return free == 0 ? -1 : slotOf(free);
    }

    /** The fingerprint in a slot; 0 if it is empty. */
    public long get(int bucket, int slot) {
        return packed == null ? words[bucket] >>> (slot * BITS) & MASK : packed.get(bucket, slot);
    }

    void set(int bucket, int slot, long fingerprint) {
        if (packed == null) {
            words[bucket] = (words[bucket] & ~(MASK << (slot * BITS))) | fingerprint << (slot * BITS);
        } else {
            packed.set(bucket, slot, fingerprint);
        }
    }

    /** Zero if no slot holds the value. Otherwise its lowest bit marks a slot that does; higher bits may be noise. */
    private long matches(int bucket, long value) {
        return packed == null ? lanesOf(value, words[bucket], LOWS) & HIGHS : packed.matches(bucket, value);
    }

    /** Compares a value with every fingerprint of a word at once, and sets the highest bit of one that equals it. */
    static long lanesOf(long value, long word, long lows) {
        long difference = word ^ value * lows;
        return (difference - lows) & ~difference;
    }

    private int slotOf(long matches) {
        return packed == null ? Long.numberOfTrailingZeros(matches) >>> 4 : packed.slotOf(matches);
    }

    /** Take this before a probe, and give it to {@link #unchangedSince} after. */
    public int stamp() {
        return stamp;
    }

    /** Whether nothing moved between the stamp and now. */
    public boolean unchangedSince(int earlier) {
        VarHandle.acquireFence();
        return stamp == (earlier & ~1);
    }

    // There is one writer, and only the order of its stores matters, so these two need no full fence.
    void beginMove() {
        STAMP.lazySet(this, stamp + 1);
        VarHandle.storeStoreFence();
    }

    void endMove() {
        STAMP.lazySet(this, stamp + 1);
    }

    public int buckets() {
        return buckets;
    }

    public int bits() {
        return bits;
    }

    public long slots() {
        return (long) buckets * Sizing.SLOTS;
    }

    public long bytes() {
        return Sizing.bytesFor(buckets, bits);
    }
}
