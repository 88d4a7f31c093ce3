package io.github.cuckooguard;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Reads the feed, and says when the guard is fresh enough to deny.
 *
 * <p>The rule: a lookup may deny only after a catch-up has completed that <em>began</em> no earlier than {@code maxLag}
 * before the lookup did, and it must read the generation after that. With no lag allowed, the lookup joins the round
 * that has not begun yet. All lookups that arrive meanwhile share it, and rounds are paced.
 */
final class Follower<K> {
    private static final long IDLE_INTERVAL = TimeUnit.SECONDS.toNanos(1);
    private static final long FIRST_BACKOFF = TimeUnit.MILLISECONDS.toNanos(50);
    private static final long LONGEST_BACKOFF = TimeUnit.SECONDS.toNanos(5);
    private static final long RELAPSE_WINDOW = TimeUnit.SECONDS.toNanos(1);
    private static final String SLOW = "Its catch-ups take too long.";
    private static final String KEEPS_STALLING = "Its catch-ups stall whenever lookups wait for them. If lookups hold"
            + " connections that the feed needs, give it a DataSource of its own, or set maxLag.";

    private final KeyFeed<K> feed;
    private final KeyFeed.Changes<K> changes;
    private final Settings settings;
    private final Ledger ledger;
    private final Background background;
    private final Log log;
    private final Watchdog subscribing;
    private final AtomicReference<KeyFeed.@Nullable Reader<K>> reader = new AtomicReference<>();
    private volatile Runnable wake = () -> {};
    private volatile Round next = new Round();
    private volatile @Nullable Round running;
    private volatile long freshAsOf;
    private volatile @Nullable String trouble = "It has not caught up yet.";
    private volatile long pause;
    private volatile boolean closed;
    // The rest belongs to the feed's thread.
    private boolean holding = true;
    private int failuresInARow;
    private long notBefore;
    private long idleUntil;
    private long slowUntil;

    Follower(KeyFeed<K> feed, KeyFeed.Changes<K> changes, Settings settings, Ledger ledger, Background background) {
        this.feed = feed;
        this.changes = changes;
        this.settings = settings;
        this.ledger = ledger;
        this.background = background;
        this.log = new Log(settings.name());
        this.subscribing = new Watchdog(settings.scanTimeout(), background);
        this.notBefore = background.nanoTime();
        this.idleUntil = notBefore;
        this.slowUntil = notBefore - RELAPSE_WINDOW;
        this.freshAsOf = notBefore - settings.maxLag();
        ledger.hold(new GuardStatus(GuardState.STARTING, "It has not subscribed to its feed yet."));
    }

    void start(Runnable onChange) {
        wake = background.repeat("feed", () -> {
            boolean wasCurrent = isCurrent();
            long rest = step();
            if (!wasCurrent || !isCurrent()) {
                onChange.run();
            }
            return rest;
        });
    }

    /** Whether denials wait for a catch-up. */
    boolean isStrict() {
        return settings.maxLag() == 0;
    }

    /** With a lag allowed: whether a denial is allowed now. Strictly: whether a catch-up is worth waiting for. */
    boolean isCurrent() {
        return isStrict() ? trouble == null : lag() < settings.maxLag();
    }

    long lag() {
        // The clock is read last, so a pause in between can only make the view look older.
        long asOf = freshAsOf;
        return background.nanoTime() - asOf;
    }

    /** Waits for {@link #nextCatchUp}. */
    boolean awaitCatchUp() {
        try {
            return nextCatchUp().get(settings.feedTimeout(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } catch (TimeoutException | ExecutionException e) {
            return false;
        }
    }

    /** Whether a catch-up that began after this call completed in time. Do no slow work on the thread that says so. */
    CompletableFuture<Boolean> nextCatchUp() {
        Round round = next;
        // Read after the round: trouble is set before rounds are failed, so no waiter is left behind.
        if (trouble != null) {
            return CompletableFuture.completedFuture(false);
        }
        if (!round.wanted) {
            round.wanted = true;
            wake.run();
        }
        return round.done;
    }

    /** Why the feed keeps the guard from denying, or null. */
    @Nullable
    GuardStatus lateness() {
        String why = trouble;
        return isCurrent()
                ? null
                : new GuardStatus(GuardState.FEED_LATE, "The feed is late. " + (why == null ? SLOW : why));
    }

    private long step() {
        long due = next.wanted || trouble != null || idleUntil - notBefore < 0 ? notBefore : idleUntil;
        long now = background.nanoTime();
        if (closed || now - due < 0) {
            return closed ? IDLE_INTERVAL : due - now;
        }
        try {
            catchUp(subscription());
            failuresInARow = 0;
        } catch (Exception | Error e) {
            failed(e);
        }
        return 0;
    }

    private KeyFeed.Reader<K> subscription() throws Exception {
        KeyFeed.Reader<K> current = reader.get();
        if (current == null) {
            // Whoever took the last reader away, what it had not delivered is lost.
            hold(new GuardStatus(GuardState.FEED_GAP, "A catch-up hung, and was broken off."));
            Watchdog.Call call = subscribing.begin();
            try {
                current = feed.subscribe();
            } finally {
                subscribing.end(call);
            }
            reader.set(current);
            if (closed) {
                unsubscribe();
                throw new IllegalStateException("The guard is closed.");
            }
            ledger.release(feed.deliversEarly() ? settings.commitGrace() : 0);
            holding = false;
        }
        return current;
    }

    private void catchUp(KeyFeed.Reader<K> current) throws Exception {
        Round round = next;
        next = new Round();
        boolean awaited = trouble == null;
        long began = background.nanoTime();
        boolean relapse = began - slowUntil < RELAPSE_WINDOW;
        pause = relapse ? pause : 0;
        round.began = began;
        running = round;
        notBefore = began + settings.catchUpInterval();
        idleUntil = began + (isStrict() ? IDLE_INTERVAL : Math.min(IDLE_INTERVAL, settings.maxLag() / 3));
        current.catchUp(changes);
        if (reader.get() != current) {
            throw new IllegalStateException("A catch-up hung, and was broken off.");
        }
        running = null;
        freshAsOf = began;
        if (background.nanoTime() - began > settings.feedTimeout() && isStrict()) {
            tooSlow(relapse && awaited);
        } else {
            trouble = null;
        }
        round.done.complete(true);
    }

    /**
     * Waiting lookups can be what slows a catch-up, as when they hold every connection of its pool. It then recovers as
     * soon as they are admitted, and would stall them again at once. So each relapse earns a longer pause.
     */
    private void tooSlow(boolean stalledAgain) {
        slowUntil = background.nanoTime();
        if (stalledAgain) {
            pause = Math.min(4 * Math.max(pause, settings.feedTimeout()), LONGEST_BACKOFF);
            slowUntil += pause;
            notBefore = slowUntil;
        }
        admitWaiters(pause == 0 ? SLOW : KEEPS_STALLING);
    }

    private void failed(Throwable cause) {
        String reason = Log.describe(cause);
        if (!(cause instanceof KeyFeed.UnavailableException) || reader.get() == null) {
            GuardStatus gap = new GuardStatus(GuardState.FEED_GAP, reason);
            hold(gap);
            ledger.restate(gap);
            unsubscribe();
        }
        admitWaiters(reason);
        running = null;
        notBefore = background.nanoTime() + Math.min(FIRST_BACKOFF << Math.min(failuresInARow++, 10), LONGEST_BACKOFF);
        log.at(Level.DEBUG, "could not read its feed.", cause);
    }

    private void hold(GuardStatus why) {
        if (!holding) {
            holding = true;
            ledger.hold(why);
        }
    }

    private void admitWaiters(String why) {
        trouble = why;
        // In this order, a round that is just beginning is failed as one or the other, or is run to its end.
        next.done.complete(false);
        Round round = running;
        if (round != null) {
            round.done.complete(false);
        }
    }

    /** Watches over the feed's thread from another one. */
    void tick() {
        if (subscribing.giveUpIfHung()) {
            ledger.restate(new GuardStatus(GuardState.FEED_GAP, "Subscribing to the feed hung, and was interrupted."));
        }
        Round round = running;
        long taken = round == null ? 0 : background.nanoTime() - round.began;
        if (round != null && taken > settings.feedTimeout()) {
            String late = "A catch-up has taken over " + Duration.ofNanos(settings.feedTimeout()) + " (feedTimeout).";
            admitWaiters(pause == 0 ? late : KEEPS_STALLING);
        }
        if (taken > settings.scanTimeout() && reader.get() != null) {
            background.execute(this::unsubscribe);
        }
    }

    void close() {
        closed = true;
        admitWaiters("The guard is closed.");
        background.execute(this::unsubscribe);
    }

    private void unsubscribe() {
        KeyFeed.Reader<K> current = reader.getAndSet(null);
        try {
            if (current != null) {
                current.close();
            }
        } catch (RuntimeException | Error e) {
            log.at(Level.DEBUG, "could not close its feed.", e);
        }
    }

    private static final class Round {
        final CompletableFuture<Boolean> done = new CompletableFuture<>();
        volatile boolean wanted;
        long began;
    }
}
