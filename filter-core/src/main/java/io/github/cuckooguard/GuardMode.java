package io.github.cuckooguard;

/** What a guard is asked to do. It can change at run time. */
public enum GuardMode {
    /** Deny keys that do not exist. */
    DENY,
    /** Do all the work of denying and count the outcome, but admit every key. */
    SHADOW,
    /** Admit every key, hold no table and leave the source alone. Leaving this mode takes a scan. */
    OFF
}
