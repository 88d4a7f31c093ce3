package io.github.cuckooguard.jpa;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.KeyType;
import io.github.cuckooguard.annotations.spi.Transactions;
import jakarta.persistence.EntityManager;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.hibernate.SessionFactory;
import org.hibernate.cfg.Configuration;
import org.hibernate.resource.beans.container.spi.BeanContainer;
import org.hibernate.resource.beans.container.spi.ContainedBean;
import org.hibernate.resource.beans.spi.BeanInstanceProducer;

/** Hibernate on a private H2 database, in the smallest container that can inject the listener. */
final class Unit implements AutoCloseable, Transactions, BeanContainer {
    final SessionFactory factory;
    final EntityGuards entityGuards = new EntityGuards(this::guard, this);
    final KeyGuard<Long> ids;
    final KeyGuard<String> names;
    private List<Consumer<Outcome>> waiting;

    Unit(boolean injects, Class<?>... entities) {
        Configuration configuration = new Configuration()
                .setProperty("hibernate.connection.url", "jdbc:h2:mem:" + UUID.randomUUID())
                .setProperty("hibernate.hbm2ddl.auto", "create-only");
        if (injects) {
            configuration.getProperties().put("hibernate.resource.beans.container", this);
        }
        List.of(entities).forEach(configuration::addAnnotatedClass);
        configuration.addAnnotatedClass(Entities.Assigned.class);
        configuration.addAnnotatedClass(Entities.Sequenced.class);
        configuration.addAnnotatedClass(Entities.Identity.class);
        factory = configuration.buildSessionFactory();
        ids = guard(
                "ids",
                KeyType.longs(),
                "select id from Assigned union select id from Sequenced union select id from Ident");
        names = guard("names", KeyType.strings(), "select name from Assigned where name is not null");
    }

    /** Runs the work and commits, which flushes. */
    void commit(Consumer<EntityManager> work) {
        waiting = new ArrayList<>();
        factory.inTransaction(work::accept);
        List<Consumer<Outcome>> actions = waiting;
        waiting = null;
        actions.forEach(action -> action.accept(Outcome.COMMITTED));
    }

    private KeyGuard<?> guard(String name) {
        return Map.of("ids", ids, "names", names).get(name);
    }

    private <K> KeyGuard<K> guard(String name, KeyType<K> type, String sql) {
        KeyGuard<K> guard = KeyGuard.builder(KeySource.of(
                        type,
                        sink -> select(sql, type).forEach(sink),
                        key -> select(sql, type).contains(key)))
                .name(name)
                .soleWriter()
                .settlingTime(Duration.ZERO)
                .commitGrace(Duration.ZERO)
                .minRebuildInterval(Duration.ZERO)
                .audit(false)
                .jmx(false)
                .build();
        assertThat(guard.awaitReady(Duration.ofSeconds(30))).isTrue();
        return guard;
    }

    private <K> List<K> select(String sql, KeyType<K> type) {
        return factory.fromSession(
                session -> session.createNativeQuery(sql, type.keyClass()).getResultList());
    }

    @Override
    public boolean isActive() {
        return waiting != null;
    }

    @Override
    public boolean afterCompletion(Consumer<Outcome> action) {
        return isActive() && waiting.add(action);
    }

    @Override
    public <B> ContainedBean<B> getBean(Class<B> type, LifecycleOptions options, BeanInstanceProducer fallback) {
        B bean = type == GuardedEntityListener.class
                ? type.cast(new GuardedEntityListener(entityGuards))
                : fallback.produceBeanInstance(type);
        return () -> bean;
    }

    @Override
    public <B> ContainedBean<B> getBean(
            String name, Class<B> type, LifecycleOptions options, BeanInstanceProducer fallback) {
        return getBean(type, options, fallback);
    }

    @Override
    public void stop() {}

    @Override
    public void close() {
        ids.close();
        names.close();
        factory.close();
    }
}
