package io.github.cuckooguard.cdi.internal;

import jakarta.interceptor.InvocationContext;

/** Tells a call that joins a transaction, which may have written already, from one that begins its own. */
public interface CallersTransaction {
    boolean surrounds(InvocationContext call);

    /** Whether a guarded write or the entity listener has been at work in this thread's transaction. In doubt, true. */
    boolean hasWritten();
}
