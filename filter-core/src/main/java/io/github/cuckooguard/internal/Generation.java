package io.github.cuckooguard.internal;

import org.jspecify.annotations.Nullable;

/**
 * One table, with the exact state that makes it safe to fill and to delete from.
 *
 * <ul>
 *   <li><b>Overflow</b> holds the keys that found no room. A key never moves between it and the table.
 *   <li><b>Owners</b> maps a class to the only key ever added to it. Only an owner can free a fingerprint.
 *   <li><b>Absent</b> holds keys that the source confirmed absent but whose fingerprint may stand for another key.
 * </ul>
 *
 * <p>Forgetting an owner or an absent key only admits more, so those two evict. Overflow never does.
 *
 * <p>Admitting needs only a digest. Denying on a deletion needs the key itself, its <em>exact</em> form: an immutable
 * copy, or {@link #NUMBER} when the digest is the whole key. A key added with no exact form (by a scan, or too large
 * to keep) owns nothing.
 */
public final class Generation {
    /** The exact form of every key that its digest identifies. */
    public static final Object NUMBER = new Object();

    /** Why a key is admitted or denied. */
    public enum Finding {
        IN_TABLE,
        IN_OVERFLOW,
        NOWHERE,
        CONFIRMED_ABSENT
    }

    /** What {@link #removeAbsent} did. */
    public enum Removal {
        FREED,
        MARKED_ABSENT,
        ALREADY_DENIED
    }

    private static final int RETRIES = 64;
    // Below this load, hardly an insert finds both of its buckets full.
    private static final double RELOCATING_LOAD = 0.65;

    private final CuckooTable table;
    private final ExactMap overflow;
    private final ExactMap absent;
    private final WriterState writer;
    // Whether those two sets hold anything. These change inside the table's seqlock, as the sets do.
    private boolean anyOverflow;
    private boolean anyAbsent;

    /** An empty generation with bounds that suit its size. */
    public Generation(int buckets, int bits, long seed) {
        this(buckets, bits, seed, 1024 + buckets / 64, Math.max(1 << 16, buckets / 16));
    }

    /** An empty generation; {@code exactLimit} bounds the owners and the confirmed-absent keys. */
    public Generation(int buckets, int bits, long seed, int overflowLimit, int exactLimit) {
        table = new CuckooTable(buckets, bits, seed);
        overflow = new ExactMap(overflowLimit);
        absent = new ExactMap(exactLimit);
        writer = new WriterState(overflowLimit, exactLimit);
    }

    /** Whether the key may have been added. Takes no lock, and admits if a writer keeps it from a clean read. */
    public boolean admits(long digest, @Nullable Object key) {
        int stamp = table.stamp();
        return admitsGiven(table.probe(table.hash(digest)), digest, key)
                || (!table.unchangedSince(stamp) && admitsOnRetry(digest, key));
    }

    private boolean admitsOnRetry(long digest, @Nullable Object key) {
        for (int i = 0; i < RETRIES; i++) {
            Thread.onSpinWait();
            int stamp = table.stamp();
            boolean admitted = admitsGiven(table.probe(table.hash(digest)), digest, key);
            if (table.unchangedSince(stamp)) {
                return admitted;
            }
        }
        return true;
    }

    private boolean admitsGiven(boolean inTable, long digest, @Nullable Object key) {
        return (inTable || (anyOverflow && overflow.contains(digest)))
                && !(anyAbsent && absent.isHeldBy(digest, digest, key));
    }

    /** {@link #admits} for each digest. {@code keys} may be null if they are all numbers. */
    public void admitsEach(long[] digests, Object @Nullable [] keys, boolean[] admitted) {
        Batch batch = new Batch(Math.min(Batch.SIZE, digests.length));
        for (int from = 0; from < digests.length; from += Batch.SIZE) {
            int count = Math.min(Batch.SIZE, digests.length - from);
            int stamp = table.stamp();
            batch.fetch(table, digests, from, count);
            for (int i = 0; i < count; i++) {
                admitted[from + i] = batch.probe(table, i);
            }
            for (int i = from; (anyOverflow || anyAbsent) && i < from + count; i++) {
                admitted[i] = admitsGiven(admitted[i], digests[i], keys == null ? null : keys[i]);
            }
            if (!table.unchangedSince(stamp)) {
                for (int i = from; i < from + count; i++) {
                    admitted[i] = admits(digests[i], keys == null ? null : keys[i]);
                }
            }
        }
    }

    /** Adds a key. False means that there was no room anywhere, and the generation must not be used again. */
    public boolean add(long digest, @Nullable Object exact) {
        return add(digest, table.hash(digest), exact);
    }

    /** Adds the first {@code count} digests, with no exact forms. False as for {@link #add}. */
    boolean addAll(long[] digests, int count, Batch batch) {
        for (int from = 0; from < count; from += Batch.SIZE) {
            int size = Math.min(Batch.SIZE, count - from);
            batch.fetch(table, digests, from, size);
            if (load() > RELOCATING_LOAD) {
                batch.fetchRelocations(table, size);
            }
            for (int i = 0; i < size; i++) {
                if (!add(digests[from + i], batch.hash(i), null)) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean add(long digest, long hash, @Nullable Object exact) {
        if ((anyOverflow || anyAbsent) && addToExceptions(digest, exact)) {
            return true;
        }
        CuckooTable.Insert outcome = table.insert(hash);
        if (outcome == CuckooTable.Insert.STORED) {
            writer.fingerprints++;
            if (exact != null) {
                writer.owners.put(table.classOf(hash), digest, exact);
            }
        } else if (outcome == CuckooTable.Insert.ALREADY_THERE) {
            long id = table.classOf(hash);
            if (exact == null || !writer.owners.isHeldBy(id, digest, exact)) {
                writer.owners.remove(id);
            }
        } else if (overflow.isFull()) {
            return false;
        } else {
            change(() -> overflow.put(digest, digest, exact));
        }
        return true;
    }

    /** Takes the key out of absent, and says whether overflow already has it. */
    private boolean addToExceptions(long digest, @Nullable Object exact) {
        if (absent.contains(digest)) {
            change(() -> absent.remove(digest));
        }
        if (!overflow.contains(digest)) {
            return false;
        }
        if (exact == null || !overflow.isHeldBy(digest, digest, exact)) {
            // Readers ask overflow only for ids, and this changes none.
            overflow.disown(digest);
        }
        return true;
    }

    /** Denies a key. The caller must know, from the source, that it is absent and is not being written. */
    public Removal removeAbsent(long digest, Object exact) {
        if (!admits(digest, exact)) {
            return Removal.ALREADY_DENIED;
        }
        if (overflow.isHeldBy(digest, digest, exact)) {
            change(() -> overflow.remove(digest));
        }
        long hash = table.hash(digest);
        if (writer.owners.isHeldBy(table.classOf(hash), digest, exact)) {
            writer.owners.remove(table.classOf(hash));
            table.remove(hash);
            writer.fingerprints--;
        }
        if (!admits(digest, exact)) {
            return Removal.FREED;
        }
        change(() -> absent.put(digest, digest, exact));
        return Removal.MARKED_ABSENT;
    }

    private void change(Runnable change) {
        table.beginMove();
        change.run();
        anyOverflow = overflow.size() > 0;
        anyAbsent = absent.size() > 0;
        table.endMove();
    }

    /** Where the key stands. */
    public Finding find(long digest, @Nullable Object key) {
        boolean inTable = table.probe(table.hash(digest));
        if (admitsGiven(inTable, digest, key)) {
            return inTable ? Finding.IN_TABLE : Finding.IN_OVERFLOW;
        }
        return absent.isHeldBy(digest, digest, key) ? Finding.CONFIRMED_ABSENT : Finding.NOWHERE;
    }

    public CuckooTable table() {
        return table;
    }

    /** Fingerprints and overflow keys. Keys that share a class count once. */
    public long keys() {
        return writer.fingerprints + overflow.size();
    }

    public double load() {
        return (double) writer.fingerprints / table.slots();
    }

    /** Whether few more keys would fit. */
    public boolean isCrowded() {
        return load() >= Sizing.CROWDED_LOAD || overflow.size() > writer.overflowLimit / 2;
    }

    public int overflowKeys() {
        return overflow.size();
    }

    public int absentKeys() {
        return absent.size();
    }

    /** The most confirmed-absent keys that it remembers. */
    public int absentLimit() {
        return writer.exactLimit;
    }

    /** Its arrays, without the key objects that they point to. */
    public long bytes() {
        return table.bytes() + overflow.bytes() + absent.bytes() + writer.owners.bytes();
    }

    /** What every write changes, apart from the fields that every lookup reads. */
    private static final class WriterState {
        final int overflowLimit;
        final int exactLimit;
        final ExactMap owners;
        long fingerprints;

        WriterState(int overflowLimit, int exactLimit) {
            this.overflowLimit = overflowLimit;
            this.exactLimit = exactLimit;
            this.owners = new ExactMap(exactLimit);
        }
    }
}
