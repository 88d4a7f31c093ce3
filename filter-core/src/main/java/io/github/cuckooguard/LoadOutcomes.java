package io.github.cuckooguard;

import io.github.cuckooguard.Keys.Kept;
import io.github.cuckooguard.internal.CuckooTable;
import io.github.cuckooguard.internal.Generation;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Compares what loaders found with what the guard says: false positives on one side, wrong denials on the other. */
final class LoadOutcomes<K> {
    private static final int REMEMBERED = 1 << 12;

    private final Keys<K> keys;
    private final Gate gate;
    private final @Nullable Follower<K> feed;
    private final Confirmer<K> confirmer;
    private final Auditor<K> auditor;
    private final Monitor<K> monitor;
    private final LongAdder falsePositives = new LongAdder();
    // Tags of recent false positives. A race or a clash here costs one query more or less.
    private final int[] seen = new int[REMEMBERED];

    LoadOutcomes(
            Keys<K> keys,
            Gate gate,
            @Nullable Follower<K> feed,
            Confirmer<K> confirmer,
            Auditor<K> auditor,
            Monitor<K> monitor) {
        this.keys = keys;
        this.gate = gate;
        this.feed = feed;
        this.confirmer = confirmer;
        this.auditor = auditor;
        this.monitor = monitor;
    }

    void record(K key, boolean found) {
        long digest = keys.digest(key);
        Generation generation = gate.generation;
        if (generation == null || digest == KeyType.UNKNOWN || generation.admits(digest, key) == found) {
            return;
        }
        if (!found) {
            falsePositive(key, digest);
        } else if (feed == null || (!feed.isStrict() && feed.isCurrent())) {
            wrongDenial(key, digest);
        } else if (feed.isStrict()) {
            // A denial would have waited for a catch-up, which may bring the key.
            var unused = feed.nextCatchUp().thenAccept(caughtUp -> {
                if (caughtUp && gate.generation == generation && !generation.admits(digest, key)) {
                    wrongDenial(key, digest);
                }
            });
        }
    }

    private void falsePositive(K key, long digest) {
        falsePositives.increment();
        long hash = CuckooTable.mix(digest);
        int at = (int) hash & (REMEMBERED - 1);
        int tag = (int) (hash >>> 32);
        if (seen[at] != tag) {
            seen[at] = tag;
            return;
        }
        Kept<K> kept = keys.keep(key, digest);
        if (kept != null) {
            confirmer.hintFalsePositive(kept);
        }
    }

    private void wrongDenial(K key, long digest) {
        Kept<K> kept = keys.keep(key, digest);
        monitor.wrongDenial(kept == null ? key : kept.key());
        auditor.suspect(kept);
    }

    long falsePositives() {
        return falsePositives.sum();
    }
}
