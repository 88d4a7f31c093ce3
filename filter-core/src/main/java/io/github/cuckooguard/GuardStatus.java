package io.github.cuckooguard;

/**
 * What a guard is doing, and why.
 *
 * @param state the state
 * @param reason for people: why it is in that state, and what to do if it will not leave it unaided
 */
public record GuardStatus(GuardState state, String reason) {
    @Override
    public String toString() {
        return state + ": " + reason;
    }
}
