package io.github.cuckooguard;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Works out the guard's status, and tells the log, the listeners and those who wait for it. */
final class Monitor<K> {
    private static final GuardStatus DENYING = new GuardStatus(GuardState.DENYING, "All is well.");
    private static final GuardStatus SHADOW = new GuardStatus(GuardState.SHADOW, "Its mode is SHADOW.");
    private static final GuardStatus GENERATING_KEY = new GuardStatus(
            GuardState.GENERATING_KEY, "A write from beginGeneratedWrite() is open. Close it as soon as it is done.");
    private static final long MINUTE = TimeUnit.MINUTES.toNanos(1);
    private static final int MAX_EVENTS = 4096;

    private final Settings settings;
    private final Ledger ledger;
    private final Controls controls;
    private final @Nullable Follower<K> feed;
    private final Background background;
    private final Log log;
    private final List<GuardListener<K>> listeners = new CopyOnWriteArrayList<>();
    private final LongAdder wrongDenials = new LongAdder();
    private final Queue<Consumer<GuardListener<K>>> events = new ArrayDeque<>();
    private boolean delivering;
    private GuardStatus last;
    // Whether the log shows a state that has not been shown to end.
    private boolean shownAside;
    private long quietOnOpenWritesUntil;

    Monitor(Settings settings, Ledger ledger, Controls controls, @Nullable Follower<K> feed, Background background) {
        this.settings = settings;
        this.ledger = ledger;
        this.controls = controls;
        this.feed = feed;
        this.background = background;
        this.log = new Log(settings.name());
        this.last = lastingStatus();
        this.quietOnOpenWritesUntil = background.nanoTime();
    }

    GuardStatus status() {
        GuardStatus status = lastingStatus();
        return !status.state().standsAside() && ledger.read(Ledger.State::generating) ? GENERATING_KEY : status;
    }

    private GuardStatus lastingStatus() {
        GuardStatus aside = controls.held();
        if (aside == null) {
            aside = ledger.whyNotServing();
        }
        if (aside == null && feed != null) {
            aside = feed.lateness();
        }
        return aside != null ? aside : controls.mode() == GuardMode.SHADOW ? SHADOW : DENYING;
    }

    void addListener(GuardListener<K> listener) {
        listeners.add(listener);
    }

    /** Notices a change of state. Call it with no lock held. */
    void observe() {
        GuardStatus to;
        Level level;
        synchronized (this) {
            GuardStatus from = last;
            to = lastingStatus();
            last = to;
            if (from.state() == to.state()) {
                return;
            }
            notifyAll();
            level = levelOf(from.state(), to.state());
            shownAside = to.state().standsAside() && (shownAside || level != Level.DEBUG);
            announce(listener -> listener.stateChanged(from, to));
        }
        log.at(level, "is " + to, null);
    }

    private Level levelOf(GuardState from, GuardState to) {
        return switch (to) {
            case TOO_LARGE, UNKNOWN_KEY, FEED_LATE, FEED_GAP, BYPASSED -> Level.WARNING;
            case SUSPENDED, OFF -> Level.INFO;
            case DENYING, SHADOW -> shownAside || !from.standsAside() ? Level.INFO : Level.DEBUG;
            case STARTING, FULL, GENERATING_KEY, CLOSED -> Level.DEBUG;
        };
    }

    void wrongDenial(K key) {
        wrongDenials.increment();
        announce(listener -> listener.wrongDenial(key));
    }

    long wrongDenials() {
        return wrongDenials.sum();
    }

    private synchronized void announce(Consumer<GuardListener<K>> event) {
        // A listener that never returns must not fill the heap.
        if (listeners.isEmpty() || events.size() >= MAX_EVENTS) {
            return;
        }
        events.add(event);
        if (!delivering) {
            delivering = true;
            background.execute(this::deliver);
        }
    }

    private void deliver() {
        for (var event = nextEvent(); event != null; event = nextEvent()) {
            for (GuardListener<K> listener : listeners) {
                try {
                    event.accept(listener);
                } catch (RuntimeException | Error e) {
                    log.withoutKeys(Level.WARNING, "has a listener that threw", e);
                }
            }
        }
    }

    private synchronized @Nullable Consumer<GuardListener<K>> nextEvent() {
        delivering = !events.isEmpty();
        return events.poll();
    }

    synchronized boolean awaitReady(Duration timeout) {
        long left = TimeUnit.NANOSECONDS.convert(timeout);
        try {
            for (GuardState state = lastingStatus().state();
                    state.standsAside();
                    state = lastingStatus().state()) {
                if (left <= 0 || state == GuardState.CLOSED) {
                    return false;
                }
                long before = System.nanoTime();
                // A state that came and went between two observations wakes nobody, so look again now and then.
                TimeUnit.NANOSECONDS.timedWait(this, Math.min(left, Background.TICK));
                left -= System.nanoTime() - before;
            }
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    void tick() {
        observe();
        long now = background.nanoTime();
        long oldest = ledger.read(state -> state.unsettled().oldestOpenAge(now));
        if (oldest > Math.max(MINUTE, settings.commitGrace()) && now - quietOnOpenWritesUntil >= 0) {
            quietOnOpenWritesUntil = now + 10 * MINUTE;
            log.at(
                    Level.WARNING,
                    "has a write that has been open for " + TimeUnit.NANOSECONDS.toSeconds(oldest)
                            + " s. Close every KeyWrite, best with try-with-resources: an open one is kept for ever.",
                    null);
        }
    }
}
