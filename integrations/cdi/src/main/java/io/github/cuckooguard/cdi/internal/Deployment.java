package io.github.cuckooguard.cdi.internal;

import jakarta.annotation.Priority;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Shutdown;
import jakarta.enterprise.event.Startup;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.spi.BeanContainer;
import jakarta.enterprise.inject.spi.DeploymentException;
import jakarta.interceptor.Interceptor;
import java.util.Collection;

/** Starts and closes the guards with the container. */
@Dependent
public class Deployment {
    void start(
            @Observes @Priority(Interceptor.Priority.LIBRARY_BEFORE) Startup event,
            BeanContainer container,
            Guards guards,
            Plans plans,
            Instance<Inspection.Part> parts) {
        boolean started = false;
        try {
            guards.names().forEach(guards::get);
            Collection<String> problems = new Inspection(container, guards, plans).problems();
            parts.forEach(part -> part.inspect(problems::add));
            if (!problems.isEmpty()) {
                throw new DeploymentException(String.join("\n", problems));
            }
            started = true;
        } finally {
            // A container that fails to start may never destroy its beans.
            if (!started) {
                guards.close();
            }
        }
    }

    /** After the application's own observers, which may still look keys up, but while the sources are alive. */
    void stop(@Observes @Priority(Interceptor.Priority.LIBRARY_AFTER) Shutdown event, Guards guards) {
        guards.close();
    }
}
