package io.github.cuckooguard.jpa;

import jakarta.inject.Inject;
import jakarta.persistence.PostPersist;
import jakarta.persistence.PostRemove;
import jakarta.persistence.PostUpdate;
import jakarta.persistence.PrePersist;
import jakarta.persistence.PreUpdate;
import org.jspecify.annotations.Nullable;

/**
 * Declares each {@link GuardedAttribute} of an entity before its transaction commits. The container that owns the
 * persistence unit injects that container's guards, so two applications in one JVM do not share any.
 */
public class GuardedEntityListener {
    private final @Nullable EntityGuards guards;

    /** For a persistence provider that has no container. Such a listener refuses every write. */
    public GuardedEntityListener() {
        this.guards = null;
    }

    @Inject
    public GuardedEntityListener(EntityGuards guards) {
        this.guards = guards;
    }

    /** Declares the keys that are known already, since a statement outside a transaction is visible at once. */
    @PrePersist
    @PreUpdate
    public void beforeWrite(Object entity) {
        guardsFor(entity).writing(entity);
    }

    /** Declares the keys as stored: the database, a generator or a later callback may have set them. */
    @PostPersist
    @PostUpdate
    public void afterWrite(Object entity) {
        guardsFor(entity).written(entity);
    }

    @PostRemove
    public void afterRemove(Object entity) {
        guardsFor(entity).removed(entity);
    }

    private EntityGuards guardsFor(Object entity) {
        if (guards == null) {
            throw new IllegalStateException(entity.getClass().getName()
                    + " cannot be written: its guard would not hear of it, because no container injected"
                    + " GuardedEntityListener. Add cuckoo-guard-spring-boot or cuckoo-guard-cdi, and let the persistence"
                    + " unit use that container (hibernate.resource.beans.container in Spring,"
                    + " jakarta.persistence.bean.manager in CDI)");
        }
        return guards;
    }
}
