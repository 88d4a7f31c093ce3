package io.github.cuckooguard.cdi.other;

import io.github.cuckooguard.annotations.GuardedWrite;

/** A superclass in another package than its bean. */
public class Elsewhere {
    @GuardedWrite("rows")
    void inherited(long id) {}
}
