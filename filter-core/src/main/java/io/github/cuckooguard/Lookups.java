package io.github.cuckooguard;

import io.github.cuckooguard.internal.Generation;
import io.github.cuckooguard.internal.ThreadCounter;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The path of a lookup, and the only place where a key is denied. It takes no lock. Wherever it takes a key beside a
 * digest, the key may be null if keys are numbers.
 *
 * <p>A lookup reads the mode once: one that skipped the feed's wait for shadow mode must not go on to deny.
 */
final class Lookups<K> {
    // The pool itself would be swapped for a thread per task on a machine with few cores.
    @SuppressWarnings("UnnecessaryLambda")
    private static final Executor CALLBACKS = task -> ForkJoinPool.commonPool().execute(task);

    private final Gate gate;
    private final @Nullable Follower<K> feed;
    private final DenialSample<K> sample;
    private final ThreadCounter denials = new ThreadCounter();
    private final ThreadCounter shadowDenials = new ThreadCounter();

    Lookups(Gate gate, @Nullable Follower<K> feed, DenialSample<K> sample) {
        this.gate = gate;
        this.feed = feed;
        this.sample = sample;
        gate.set(Gate.Care.FEED, feed != null);
    }

    boolean mightExist(long digest, @Nullable Object key) {
        if (admits(digest, key)) {
            return true;
        }
        // Most denials of a flood need only be counted. All else is apart, so that this stays small enough to inline.
        return !(gate.isPlain() && denials.addIfOwner(1)) && mightExistAfterMiss(digest, key);
    }

    private boolean mightExistAfterMiss(long digest, @Nullable Object key) {
        boolean shadow = gate.has(Gate.Care.SHADOW);
        return feed == null ? !deny(digest, key, shadow) : afterFeed(isFresh(feed, shadow), digest, key, shadow);
    }

    CompletableFuture<Boolean> mightExistAsync(long digest, Object key, Keys<K> keys) {
        if (admits(digest, key)) {
            return CompletableFuture.completedFuture(true);
        }
        boolean shadow = gate.has(Gate.Care.SHADOW);
        // The caller may change a mutable key while this waits.
        Object fixed = feed != null && feed.isStrict() ? keys.copy(key, digest) : key;
        return whenFresh(shadow, fresh -> afterFeed(fresh, digest, fixed, shadow));
    }

    // The generation is read anew, since the catch-up may have added the key to a later one.
    private boolean afterFeed(boolean fresh, long digest, @Nullable Object key, boolean shadow) {
        return !fresh || admits(digest, key) || !deny(digest, key, shadow);
    }

    /** {@link #mightExist} for each digest, with one wait for them all. */
    boolean[] mightExistEach(long[] digests, Object @Nullable [] keys) {
        boolean[] admitted = new boolean[digests.length];
        int missed = admitsEach(digests, keys, admitted);
        boolean shadow = gate.has(Gate.Care.SHADOW);
        return feed == null || missed == 0
                ? denyEach(digests, keys, admitted, missed, shadow)
                : eachAfterFeed(isFresh(feed, shadow), digests, keys, admitted, shadow);
    }

    CompletableFuture<boolean[]> mightExistEachAsync(long[] digests, Object[] keys) {
        boolean[] admitted = new boolean[digests.length];
        if (admitsEach(digests, keys, admitted) == 0) {
            return CompletableFuture.completedFuture(admitted);
        }
        boolean shadow = gate.has(Gate.Care.SHADOW);
        return whenFresh(shadow, fresh -> eachAfterFeed(fresh, digests, keys, admitted, shadow));
    }

    private boolean[] eachAfterFeed(
            boolean fresh, long[] digests, Object @Nullable [] keys, boolean[] admitted, boolean shadow) {
        return fresh ? denyEach(digests, keys, admitted, admitsEach(digests, keys, admitted), shadow) : all(admitted);
    }

    /** What the generation in use says now, whatever the mode and the feed. */
    boolean admits(long digest, @Nullable Object key) {
        Generation generation = gate.generation;
        return generation == null || digest == KeyType.UNKNOWN || generation.admits(digest, key);
    }

    /** Returns how many it does not admit. */
    private int admitsEach(long[] digests, Object @Nullable [] keys, boolean[] admitted) {
        Generation generation = gate.generation;
        if (generation == null) {
            all(admitted);
            return 0;
        }
        generation.admitsEach(digests, keys, admitted);
        int missed = 0;
        for (int i = 0; i < digests.length; i++) {
            if (digests[i] == KeyType.UNKNOWN) {
                admitted[i] = true;
            }
            missed += admitted[i] ? 0 : 1;
        }
        return missed;
    }

    private static boolean isFresh(Follower<?> feed, boolean shadow) {
        return (shadow || !feed.isStrict()) ? feed.isCurrent() : feed.awaitCatchUp();
    }

    private <T> CompletableFuture<T> whenFresh(boolean shadow, Function<Boolean, T> then) {
        if (feed == null || shadow || !feed.isStrict()) {
            return CompletableFuture.completedFuture(then.apply(feed == null || feed.isCurrent()));
        }
        CompletableFuture<Boolean> caughtUp = feed.nextCatchUp();
        return caughtUp.isDone() ? caughtUp.thenApply(then) : caughtUp.thenApplyAsync(then, CALLBACKS);
    }

    private boolean deny(long digest, @Nullable Object key, boolean shadow) {
        if (sample.isOpen()) {
            sample.offer(digest, key);
        }
        return countDenials(1, shadow);
    }

    private boolean[] denyEach(
            long[] digests, Object @Nullable [] keys, boolean[] admitted, int missed, boolean shadow) {
        for (int i = 0; i < digests.length && sample.isOpen(); i++) {
            if (!admitted[i]) {
                sample.offer(digests[i], keys == null ? null : keys[i]);
            }
        }
        return countDenials(missed, shadow) ? admitted : all(admitted);
    }

    private static boolean[] all(boolean[] admitted) {
        Arrays.fill(admitted, true);
        return admitted;
    }

    /** False if the keys must be admitted after all. */
    private boolean countDenials(int count, boolean shadow) {
        return (shadow ? shadowDenials : denials).addIfOwner(count) ? !shadow : countWithoutCell(count, shadow);
    }

    private boolean countWithoutCell(int count, boolean shadow) {
        ThreadCounter counter = shadow ? shadowDenials : denials;
        if (!DaemonThreads.isGuardThread()) {
            counter.addAndClaim(count);
        } else if (DaemonThreads.isAskingSource()) {
            return false;
        } else {
            // A guard's thread claims no cell, so that it always meets the check above.
            counter.add(count);
        }
        return !shadow;
    }

    void tick() {
        denials.reclaim();
        shadowDenials.reclaim();
    }

    long denials() {
        return denials.sum();
    }

    long shadowDenials() {
        return shadowDenials.sum();
    }
}
