package io.github.cuckooguard.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Buckets of four fingerprints, after Fan et al., "Cuckoo Filter: Practically Better Than Bloom".
 *
 * <p>It departs from the paper in three ways. The two buckets of a fingerprint add up to a hash of it, modulo the
 * bucket count, so any count works. A fingerprint is stored once for its pair of buckets (its <em>class</em>), so
 * repeats take no room and the caller must know that a class is its own before it removes it. And an insert finds its
 * whole path before it moves anything, so one that fails changes nothing.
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

    private static final VarHandle WORD = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final byte[] data;
    private final long seed;
    private final int buckets;
    private final int bits;
    private final int bytesPerBucket;
    private final long mask;
    // The lowest and the highest bit of each fingerprint in a word.
    private final long lows;
    private final long highs;
    // Where a bucket's second word starts, or 0 if one word holds all four fingerprints.
    private final int secondWord;
    private final Relocation relocation = new Relocation(this);
    private volatile int stamp;

    /** An empty table. Its size must be within {@link Sizing#MAX_BYTES}. */
    public CuckooTable(int buckets, int bits, long seed) {
        this.data = new byte[Math.toIntExact(Sizing.bytesFor(buckets, bits) + Long.BYTES)];
        this.seed = seed;
        this.buckets = buckets;
        this.bits = bits;
        this.bytesPerBucket = (int) Sizing.bytesFor(1, bits);
        this.mask = (1L << bits) - 1;
        boolean wide = bits * Sizing.SLOTS > Long.SIZE;
        long pair = 1L | 1L << bits;
        this.lows = wide ? pair : pair | pair << (2 * bits);
        this.highs = lows << (bits - 1);
        this.secondWord = wide ? bytesPerBucket / 2 : 0;
    }

    /** Stafford's variant 13 of the MurmurHash3 finaliser: every input bit reaches every output bit. */
    public static long mix(long x) {
        x = (x ^ x >>> 30) * 0xbf58476d1ce4e5b9L;
        x = (x ^ x >>> 27) * 0x94d049bb133111ebL;
        return x ^ x >>> 31;
    }

    /** The hash from which a digest's bucket and fingerprint come. */
    public long hash(long digest) {
        return mix(digest + seed);
    }

    /** Never zero, which marks an empty slot. */
    public long fingerprint(long hash) {
        long low = hash & mask;
        return low + ((low - 1) >>> 63);
    }

    public int firstBucket(long hash) {
        return scale(hash);
    }

    public int otherBucket(int bucket, long fingerprint) {
        int other = scale(fingerprint * 0x9e3779b97f4a7c15L) - bucket;
        return other + (other >> 31 & buckets);
    }

    private int scale(long hash) {
        return (int) (((hash >>> 32) * buckets) >>> 32);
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
        return (matches(first, fingerprint) | matches(otherBucket(first, fingerprint), fingerprint)) != 0;
    }

    /**
     * Brings the buckets of these hashes into the processor's cache. A loop that does little else keeps many memory
     * reads in flight, where probing one hash at a time waits for each. Keep the result, or the compiler drops the loop.
     */
    long prefetch(long[] hashes, int[] offsets, int count) {
        for (int i = 0; i < count; i++) {
            int first = firstBucket(hashes[i]);
            offsets[2 * i] = first * bytesPerBucket;
            offsets[2 * i + 1] = otherBucket(first, fingerprint(hashes[i])) * bytesPerBucket;
        }
        long sum = 0;
        for (int i = 0; i < 2 * count; i++) {
            sum += data[offsets[i]];
        }
        return sum;
    }

    /** Stores the hash's class unless it is there, moving other fingerprints aside if need be. */
    public Insert insert(long hash) {
        long fingerprint = fingerprint(hash);
        int first = firstBucket(hash);
        int second = otherBucket(first, fingerprint);
        if ((matches(first, fingerprint) | matches(second, fingerprint)) != 0) {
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

    /** A free slot of the bucket, or -1. */
    int freeSlot(int bucket) {
        long free = matches(bucket, 0);
        return free == 0 ? -1 : slotOf(free);
    }

    /** The fingerprint in a slot; 0 if it is empty. */
    public long get(int bucket, int slot) {
        return word(offsetOf(bucket, slot)) >>> shiftOf(slot) & mask;
    }

    void set(int bucket, int slot, long fingerprint) {
        int offset = offsetOf(bucket, slot);
        int shift = shiftOf(slot);
        WORD.set(data, offset, (word(offset) & ~(mask << shift)) | fingerprint << shift);
    }

    private int offsetOf(int bucket, int slot) {
        return bucket * bytesPerBucket + (slot >> 1) * secondWord;
    }

    private int shiftOf(int slot) {
        return (secondWord == 0 ? slot : slot & 1) * bits;
    }

    private long word(int offset) {
        return (long) WORD.get(data, offset);
    }

    /** Zero if no slot holds the value. Otherwise its lowest bit marks a slot that does; higher bits may be noise. */
    private long matches(int bucket, long value) {
        int offset = bucket * bytesPerBucket;
        long pattern = value * lows;
        long found = zeroLanes(word(offset) ^ pattern);
        return secondWord == 0 ? found : found | zeroLanes(word(offset + secondWord) ^ pattern) >>> 1;
    }

    private long zeroLanes(long word) {
        return (word - lows) & ~word & highs;
    }

    private int slotOf(long matches) {
        long lowest = Long.lowestOneBit(matches);
        int lane = Long.bitCount((lowest - 1) & highs);
        return (lowest & highs) != 0 ? lane : lane + 2;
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

    @SuppressWarnings("NonAtomicVolatileUpdate") // There is one writer.
    void beginMove() {
        stamp++;
        VarHandle.storeStoreFence();
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // There is one writer.
    void endMove() {
        stamp++;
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
        return data.length;
    }
}
