package io.github.cuckooguard;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** The reasons to stand aside that only a person ends: the mode, a suspension, a lock-out, and close. */
final class Controls {
    private static final GuardStatus CLOSED = new GuardStatus(GuardState.CLOSED, "close() was called.");
    private static final GuardStatus OFF = new GuardStatus(GuardState.OFF, "Its mode is OFF.");
    private static final GuardStatus RESTARTING =
            new GuardStatus(GuardState.STARTING, "It was switched on or resumed, and waits for a scan.");
    private static final GuardStatus LATE_SCAN = new GuardStatus(
            GuardState.BYPASSED,
            "The source emitted keys after its scan had returned. Make scan() wait for its last key.");

    private final Ledger ledger;
    private final long settlingTime;
    private volatile GuardMode mode = GuardMode.DENY;
    private volatile @Nullable GuardStatus held;
    private @Nullable GuardStatus lockOut;
    private int suspensions;
    private boolean closed;

    Controls(Settings settings, Ledger ledger) {
        this.ledger = ledger;
        this.settlingTime = settings.settlingTime();
        setMode(settings.mode());
    }

    /** Why the guard is held aside, or null if it is not. */
    @Nullable
    GuardStatus held() {
        return held;
    }

    GuardMode mode() {
        return mode;
    }

    synchronized void setMode(GuardMode next) {
        requireNonNull(next, "mode");
        // Going from shadow to off must not pass through denying.
        if (next != GuardMode.OFF) {
            ledger.gate().set(Gate.Care.SHADOW, next == GuardMode.SHADOW);
        }
        mode = next;
        apply();
    }

    synchronized void suspend() {
        suspensions++;
        apply();
    }

    synchronized void resume() {
        suspensions = Math.max(0, suspensions - 1);
        lockOut = null;
        apply();
    }

    /** Stands aside until {@link #resume}. */
    synchronized void lockOut(GuardStatus why) {
        lockOut = why;
        apply();
    }

    void lockOutForLateScan() {
        lockOut(LATE_SCAN);
    }

    synchronized void close() {
        closed = true;
        apply();
    }

    private GuardStatus suspended() {
        String calls = suspensions == 1 ? "Call resume()" : "It needs " + suspensions + " calls of resume(), each";
        return new GuardStatus(
                GuardState.SUSPENDED, "suspend() was called. " + calls + " once the writes have committed.");
    }

    private void apply() {
        GuardStatus next = closed ? CLOSED : mode == GuardMode.OFF ? OFF : suspensions > 0 ? suspended() : lockOut;
        if (next != null && held == null) {
            ledger.hold(next);
        } else if (next == null && held != null) {
            ledger.restate(RESTARTING);
            ledger.release(settlingTime);
        }
        held = next;
    }
}
