package io.github.cuckooguard.cdi.internal;

import jakarta.interceptor.InvocationContext;

/** Tells a call that joins a transaction, which may have written already, from one that begins its own. */
public interface CallersTransaction {
    boolean surrounds(InvocationContext call);
}
