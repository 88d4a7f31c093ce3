package io.github.cuckooguard.internal;

/** Makes room in a full pair of buckets, by a bounded breadth-first search for the nearest free slot. */
final class Relocation {
    // Both buckets and three moves from them; the search looks one move beyond the buckets that it queues.
    private static final int MAX_QUEUED = 2 + 8 + 32 + 128;
    private static final int ROOTS = 2;

    private final CuckooTable table;
    // A tree in level order: the children of node n, one for each slot, start at ROOTS + n * SLOTS.
    private final int[] queue = new int[MAX_QUEUED];

    Relocation(CuckooTable table) {
        this.table = table;
    }

    /** Stores the fingerprint in one of its two full buckets, or returns false having changed nothing. */
    boolean place(long fingerprint, int first, int second) {
        queue[0] = first;
        queue[1] = second;
        for (int node = 0; node < MAX_QUEUED; node++) {
            int bucket = queue[node];
            for (int slot = 0; slot < Sizing.SLOTS; slot++) {
                int target = table.otherBucket(bucket, table.get(bucket, slot));
                int child = ROOTS + node * Sizing.SLOTS + slot;
                int free = table.freeSlot(target);
                if (free >= 0) {
                    shift(child, target, free, fingerprint);
                    return true;
                }
                if (child < MAX_QUEUED) {
                    queue[child] = target;
                }
            }
        }
        return false;
    }

    // The path is a shortest one, so it visits no bucket twice and each move finds what the search saw.
    private void shift(int node, int bucket, int slot, long fingerprint) {
        table.beginMove();
        while (node >= ROOTS) {
            int fromSlot = (node - ROOTS) % Sizing.SLOTS;
            node = (node - ROOTS) / Sizing.SLOTS;
            table.set(bucket, slot, table.get(queue[node], fromSlot));
            bucket = queue[node];
            slot = fromSlot;
        }
        table.set(bucket, slot, fingerprint);
        table.endMove();
    }
}
