package io.github.cuckooguard.cdi.internal;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.cdi.Guard;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.spi.InjectionPoint;

/** Injects guards. */
@Dependent
public class GuardProducer {
    @Produces
    @Guard("")
    <K> KeyGuard<K> guard(InjectionPoint point, Guards guards) {
        return Requests.guard(guards, Requests.guardName(point), point.getType());
    }
}
