package io.github.cuckooguard.cdi.internal;

import io.github.cuckooguard.jpa.EntityGuards;
import io.github.cuckooguard.jpa.GuardedEntityListener;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import jakarta.persistence.EntityManagerFactory;
import java.util.function.Consumer;

/** Gives the entity listener its guards, and checks the entities of each persistence unit that is a bean. */
@Singleton
public class JpaEntities implements Inspection.Part, Plans.LateWriter {
    private final EntityGuards entityGuards;
    private final Instance<EntityManagerFactory> units;

    /** Quarkus removes a bean that nothing injects. */
    @Inject
    @SuppressWarnings({"unused", "NullAway.Init"})
    Instance<GuardedEntityListener> keptListener;

    @Inject
    JpaEntities(Guards guards, Plans plans, @Any Instance<EntityManagerFactory> units) {
        this.entityGuards = new EntityGuards(guards::get, plans.transactions());
        this.units = units;
    }

    @Produces
    EntityGuards entityGuards() {
        return entityGuards;
    }

    @Override
    public boolean marksTransactions(String guardName) {
        return entityGuards.hearsAtPersist(guardName);
    }

    @Override
    public void inspect(Consumer<String> problems) {
        for (Instance.Handle<EntityManagerFactory> unit : units.handles()) {
            Class<?> scope = unit.getBean().getScope();
            // Any other would be opened a second time, and might then recreate its schema.
            if (scope == ApplicationScoped.class || scope == Singleton.class) {
                try {
                    entityGuards.check(unit.get().getMetamodel());
                } catch (IllegalArgumentException e) {
                    problems.accept(String.valueOf(e.getMessage()));
                }
            }
        }
    }
}
