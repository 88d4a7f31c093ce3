package io.github.cuckooguard;

/**
 * Hears of a guard's events, one at a time and in order, outside its locks. An exception is logged and goes no further.
 *
 * @param <K> the type of the keys
 */
@FunctionalInterface
public interface GuardListener<K> {
    /** The guard's state changed. */
    void stateChanged(GuardStatus from, GuardStatus to);

    /** The audit or a loader found a key that the guard denies, or in shadow mode would deny. */
    default void wrongDenial(K key) {}
}
