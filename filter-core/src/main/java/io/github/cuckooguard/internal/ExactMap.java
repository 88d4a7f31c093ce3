package io.github.cuckooguard.internal;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A bounded map from a non-zero id to the one key that holds it, with linear probing.
 *
 * <p>A holder is a digest and an exact form, as {@link Generation} describes. Reads may run beside a change: they end,
 * and do not throw, but the caller must validate their answer with the table's stamp.
 */
final class ExactMap {
    private static final int FIRST_CAPACITY = 16;
    // Below this a map is kept nearly empty, so that a lookup's search ends, predictably, at its first slot.
    private static final int SPARSE_CAPACITY = 4096;

    private final int limit;
    private Slots slots = new Slots(FIRST_CAPACITY);
    private int size;

    ExactMap(int limit) {
        this.limit = limit;
    }

    int size() {
        return size;
    }

    boolean isFull() {
        return size >= limit;
    }

    long bytes() {
        return (2L * Long.BYTES + Integer.BYTES) * slots.exacts.length;
    }

    boolean contains(long id) {
        return slots.find(id) >= 0;
    }

    /** Whether this very key holds the id. */
    boolean isHeldBy(long id, long digest, @Nullable Object key) {
        Slots current = slots;
        int at = current.find(id);
        if (at < 0 || current.pairs[2 * at + 1] != digest) {
            return false;
        }
        Object exact = current.exacts[at];
        return exact == null || Objects.deepEquals(exact, key);
    }

    /**
     * Gives the id to a key, or to nobody if {@code exact} is null. A full map evicts the entry in the id's home slot,
     * which is one at random, or else drops the new one.
     */
    void put(long id, long digest, @Nullable Object exact) {
        int capacity = slots.exacts.length;
        if (!isFull() && size >= (capacity < SPARSE_CAPACITY && capacity < limit ? capacity / 16 : capacity / 2)) {
            grow();
        }
        int at = slots.find(id);
        if (at < 0 && isFull()) {
            at = slots.home(id);
            if (slots.id(at) == 0) {
                return;
            }
        } else if (at < 0) {
            at = ~at;
            size++;
        }
        slots.set(at, id, exact == null ? 0 : digest, exact == Generation.NUMBER ? null : exact);
    }

    /** Keeps the id, which must be present, but as nobody's. */
    void disown(long id) {
        slots.set(slots.find(id), id, 0, null);
    }

    void remove(long id) {
        int hole = slots.find(id);
        if (hole < 0) {
            return;
        }
        size--;
        int mask = slots.exacts.length - 1;
        for (int at = (hole + 1) & mask; slots.id(at) != 0; at = (at + 1) & mask) {
            if (((at - slots.home(slots.id(at))) & mask) >= ((at - hole) & mask)) {
                slots.copy(hole, slots, at);
                hole = at;
            }
        }
        slots.set(hole, 0, 0, null);
    }

    private void grow() {
        Slots larger = new Slots(slots.exacts.length * 2);
        for (int at = 0; at < slots.exacts.length; at++) {
            if (slots.id(at) != 0) {
                larger.copy(~larger.find(slots.id(at)), slots, at);
            }
        }
        slots = larger;
    }

    private static final class Slots {
        // Each id beside its holder's digest, which is 0 for nobody.
        final long[] pairs;
        // Null where the digest is the whole key.
        final @Nullable Object[] exacts;

        Slots(int capacity) {
            pairs = new long[2 * capacity];
            exacts = new Object[capacity];
        }

        long id(int at) {
            return pairs[2 * at];
        }

        int home(long id) {
            return (int) CuckooTable.mix(id) & (exacts.length - 1);
        }

        /** The id's slot, or the complement of the empty slot where it would go. */
        int find(long id) {
            int at = home(id);
            for (int left = exacts.length; left > 0 && id(at) != 0; left--) {
                if (id(at) == id) {
                    return at;
                }
                at = (at + 1) & (exacts.length - 1);
            }
            return ~at;
        }

        void set(int at, long id, long digest, @Nullable Object exact) {
            pairs[2 * at] = id;
            pairs[2 * at + 1] = digest;
            exacts[at] = exact;
        }

        void copy(int to, Slots from, int at) {
            set(to, from.id(at), from.pairs[2 * at + 1], from.exacts[at]);
        }
    }
}
