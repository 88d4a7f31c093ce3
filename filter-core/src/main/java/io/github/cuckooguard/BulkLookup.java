package io.github.cuckooguard;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Turns collections of keys into digests, and the answers back into the keys worth loading. */
final class BulkLookup<K> {
    private final Keys<K> keys;
    private final Lookups<K> lookups;

    BulkLookup(Keys<K> keys, Lookups<K> lookups) {
        this.keys = keys;
        this.lookups = lookups;
    }

    List<K> candidates(Iterable<? extends K> asked) {
        Object[] all = toArray(asked);
        return select(all, lookups.mightExistEach(digests(all), all));
    }

    CompletableFuture<List<K>> candidatesAsync(Iterable<? extends K> asked) {
        Object[] all = toArray(asked);
        return lookups.mightExistEachAsync(digests(all), all).thenApply(admitted -> select(all, admitted));
    }

    long[] candidates(long[] asked) {
        long[] digests = new long[asked.length];
        for (int i = 0; i < asked.length; i++) {
            digests[i] = keys.digestOfNumber(asked[i]);
        }
        boolean[] admitted = lookups.mightExistEach(
                digests, keys.areNumbers() ? null : Arrays.stream(asked).boxed().toArray());
        // The digests have done their work, so their array collects the result. No branch: a mix cannot be predicted.
        int count = 0;
        for (int i = 0; i < asked.length; i++) {
            digests[count] = asked[i];
            count += admitted[i] ? 1 : 0;
        }
        return Arrays.copyOf(digests, count);
    }

    private static Object[] toArray(Iterable<?> asked) {
        if (asked instanceof Collection<?> collection) {
            return collection.toArray();
        }
        List<Object> list = new ArrayList<>();
        asked.forEach(list::add);
        return list.toArray();
    }

    private long[] digests(Object[] all) {
        long[] digests = new long[all.length];
        for (int i = 0; i < all.length; i++) {
            digests[i] = keys.digest(all[i]);
        }
        return digests;
    }

    @SuppressWarnings("unchecked")
    private List<K> select(Object[] all, boolean[] admitted) {
        List<K> candidates = new ArrayList<>();
        for (int i = 0; i < all.length; i++) {
            if (admitted[i]) {
                candidates.add((K) all[i]);
            }
        }
        return candidates;
    }
}
