package io.github.cuckooguard;

import io.github.cuckooguard.Keys.Kept;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Picks denied keys for the audit, favouring those that are asked for again: a flood's keys come once, and a real
 * row's come back.
 *
 * <p>It looks at a bounded number of denials in each round, so that a flood pays next to nothing for it. Threads race
 * on the counts freely, since a lost or mixed-up sighting only changes which key is checked.
 */
final class DenialSample<K> {
    static final int PICKS = 64;
    private static final int DENIALS_IN_ROUND = 1 << 15;
    private static final int SIGHTINGS = 1 << 13;
    private static final int COUNT = 0xff;

    private final Keys<K> keys;
    private final Gate gate;
    // A tag of the digest above, and how often it was seen in the low byte.
    private final int[] sightings = new int[SIGHTINGS];
    private final int[] counts = new int[PICKS];
    private final long[] digests = new long[PICKS];
    private final AtomicReferenceArray<@Nullable K> copies = new AtomicReferenceArray<>(PICKS);
    private int round;
    private int left;

    DenialSample(Keys<K> keys, Gate gate) {
        this.keys = keys;
        this.gate = gate;
    }

    boolean isOpen() {
        return gate.has(Gate.Care.SAMPLE);
    }

    void offer(long digest, @Nullable Object key) {
        long hash = digest * 0x9e3779b97f4a7c15L;
        int at = (int) (hash >>> 51);
        int tag = (int) (hash >>> 19) & ~COUNT;
        int seen = sightings[at];
        int count = (seen & ~COUNT) == tag ? Math.min(COUNT, (seen & COUNT) + 1) : 1;
        sightings[at] = tag | count;
        // Keys that compete for a pick in one round do not in the next.
        int pick = ((tag ^ round) * 0x9e3779b9) >>> 26;
        if (count > counts[pick]) {
            if (!keys.areNumbers() && (counts[pick] == 0 || digests[pick] != digest)) {
                copies.set(pick, keys.copy(key, digest));
            }
            digests[pick] = digest;
            counts[pick] = count;
        }
        if (--left <= 0) {
            gate.set(Gate.Care.SAMPLE, false);
        }
    }

    /** The picks of this round, most often seen first. */
    List<Kept<K>> take() {
        gate.set(Gate.Care.SAMPLE, false);
        int[] seen = counts.clone();
        List<Kept<K>> picks = new ArrayList<>();
        for (int pick : IntStream.range(0, PICKS)
                .boxed()
                .sorted(Comparator.comparingInt(i -> -seen[i]))
                .toList()) {
            K copy = copies.getAndSet(pick, null);
            Kept<K> kept = seen[pick] == 0 ? null : keys.keep(copy, copy == null ? digests[pick] : keys.digest(copy));
            if (kept != null) {
                picks.add(kept);
            }
            counts[pick] = 0;
        }
        return picks;
    }

    boolean isEmpty() {
        return IntStream.of(counts).allMatch(count -> count == 0);
    }

    /** Starts the next round. */
    void reopen() {
        round += 0x632be5ab;
        left = DENIALS_IN_ROUND;
        gate.set(Gate.Care.SAMPLE, true);
    }
}
