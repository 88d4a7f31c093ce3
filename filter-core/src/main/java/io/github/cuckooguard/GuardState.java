package io.github.cuckooguard;

/** What a guard is doing. In every state but {@link #DENYING} it admits every key. */
public enum GuardState {
    /** It denies keys that do not exist. */
    DENYING,
    /** It could deny, and is in {@link GuardMode#SHADOW}. */
    SHADOW,
    /** It waits for a complete scan: its first, or the first since it was switched on or resumed. */
    STARTING,
    /** Writes outgrew the table, and a larger one is on its way. */
    FULL,
    /** The table would not fit in the memory limit or the heap. */
    TOO_LARGE,
    /** A key was written that the key type cannot describe. It scans again once that write has ended. */
    UNKNOWN_KEY,
    /** A write is open whose key the database has yet to generate. Listeners are not told of this brief state. */
    GENERATING_KEY,
    /** The feed is slow or out of reach, and nothing is lost. */
    FEED_LATE,
    /** The feed lost changes, or cannot be subscribed to. */
    FEED_GAP,
    /** A key exists that the guard was never told of. */
    BYPASSED,
    /** {@link KeyGuard#suspend} was called. */
    SUSPENDED,
    /** It is in {@link GuardMode#OFF}. */
    OFF,
    /** {@link KeyGuard#close} was called. */
    CLOSED;

    /** Whether the guard has no answer of its own, not even one to count in shadow mode. */
    public boolean standsAside() {
        return this != DENYING && this != SHADOW;
    }
}
