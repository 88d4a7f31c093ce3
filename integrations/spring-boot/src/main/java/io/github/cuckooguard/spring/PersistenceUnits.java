package io.github.cuckooguard.spring;

import io.github.cuckooguard.jpa.EntityGuards;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.util.stream.Stream;
import org.hibernate.Session;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.orm.jpa.EntityManagerHolder;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.ClassUtils;

/** What the starter asks of JPA. Call its methods only if {@link #PRESENT}. */
final class PersistenceUnits {
    static final boolean PRESENT =
            has("org.springframework.orm.jpa.EntityManagerHolder") && has("jakarta.persistence.EntityManager");

    private static final boolean HIBERNATE = has("org.hibernate.Session");
    private static final String TENANT_CONNECTIONS = "hibernate.multi_tenant_connection_provider";
    private static final String BEAN_CONTAINER = "hibernate.resource.beans.container";

    private PersistenceUnits() {}

    /** Returns when every persistence unit has created its schema, which it may do on another thread. */
    static void awaitSchemas(ConfigurableListableBeanFactory beans) {
        units(beans).forEach(EntityManagerFactory::getMetamodel);
    }

    /** Whether a persistence unit gives each tenant a database or schema of its own. */
    static boolean route(ConfigurableListableBeanFactory beans) {
        return units(beans).anyMatch(unit -> unit.getProperties().containsKey(TENANT_CONNECTIONS));
    }

    /** Stops the start for an entity whose writes its guard would not hear of. */
    static void check(String name, EntityManagerFactory unit, EntityGuards guards) {
        if (guards.check(unit.getMetamodel()) && !unit.getProperties().containsKey(BEAN_CONTAINER)) {
            throw new IllegalStateException("The persistence unit " + name + " has guarded entities, but does not ask"
                    + " Spring for their listener; set its property " + BEAN_CONTAINER
                    + " to new SpringBeanContainer(beanFactory)");
        }
    }

    private static Stream<EntityManagerFactory> units(ConfigurableListableBeanFactory beans) {
        return Stream.of(beans.getBeanNamesForType(EntityManagerFactory.class, false, false))
                .filter(name -> !beans.isCurrentlyInCreation(name))
                .map(name -> beans.getBean(name, EntityManagerFactory.class));
    }

    /** Whether this thread's persistence contexts may hold a new or changed entity. In doubt, true. */
    static boolean mayHoldEntities() {
        for (Object resource :
                TransactionSynchronizationManager.getResourceMap().values()) {
            if (resource instanceof EntityManagerHolder holder && !isKnownEmpty(holder.getEntityManager())) {
                return true;
            }
        }
        return false;
    }

    private static boolean isKnownEmpty(EntityManager manager) {
        return HIBERNATE
                && manager.getDelegate() instanceof Session session
                && session.getStatistics().getEntityCount() == 0;
    }

    private static boolean has(String className) {
        return ClassUtils.isPresent(className, PersistenceUnits.class.getClassLoader());
    }
}
