package io.github.cuckooguard.cdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.annotations.GuardKey;
import io.github.cuckooguard.annotations.GuardedLookup;
import io.github.cuckooguard.jpa.GuardedAttribute;
import io.github.cuckooguard.jpa.GuardedEntityListener;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Disposes;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.DeploymentException;
import jakarta.persistence.CascadeType;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityListeners;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.Persistence;
import jakarta.persistence.SequenceGenerator;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.Transactional;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JpaTest {
    @Entity(name = "item")
    @EntityListeners(GuardedEntityListener.class)
    static class Item {
        @Id
        @GeneratedValue(strategy = GenerationType.IDENTITY)
        @GuardedAttribute("rows")
        Long id;

        @ManyToOne(cascade = CascadeType.ALL)
        Item parent;
    }

    @Entity(name = "unheard")
    static class Unheard {
        @Id
        @GuardedAttribute("rows")
        Long id;
    }

    @Dependent
    static class Unit {
        @Produces
        @ApplicationScoped
        EntityManagerFactory open(DataSource dataSource, BeanManager beans) {
            return Persistence.createEntityManagerFactory(
                    name(),
                    Map.of("jakarta.persistence.jtaDataSource", dataSource, "jakarta.persistence.bean.manager", beans));
        }

        void close(@Disposes EntityManagerFactory factory) {
            factory.close();
        }

        String name() {
            return "items";
        }
    }

    @Dependent
    static class UnheardUnit extends Unit {
        @Override
        @Produces
        @ApplicationScoped
        EntityManagerFactory open(DataSource dataSource, BeanManager beans) {
            return super.open(dataSource, beans);
        }

        @Override
        String name() {
            return "unheard";
        }
    }

    @Entity(name = "ticket")
    @EntityListeners(GuardedEntityListener.class)
    static class Ticket {
        @Id
        @GeneratedValue(generator = "ticket_seq")
        @SequenceGenerator(name = "ticket_seq", initialValue = 1000)
        @GuardedAttribute("rows")
        Long id;
    }

    @Dependent
    static class TicketUnit extends Unit {
        @Override
        @Produces
        @ApplicationScoped
        EntityManagerFactory open(DataSource dataSource, BeanManager beans) {
            return super.open(dataSource, beans);
        }

        @Override
        String name() {
            return "tickets";
        }
    }

    @ApplicationScoped
    static class Tickets {
        @GuardedLookup("rows")
        Ticket find(@GuardKey long id, EntityManager entities) {
            return entities.find(Ticket.class, id);
        }
    }

    @ApplicationScoped
    static class Items {
        private int queries;

        @Transactional
        @GuardedLookup("rows")
        boolean exists(@GuardKey long id, EntityManager entities) {
            queries++;
            return !entities.createQuery("from item where id = :id")
                    .setParameter("id", id)
                    .getResultList()
                    .isEmpty();
        }

        int queries() {
            return queries;
        }
    }

    @TempDir
    Path directory;

    @Test
    void cascadedRowsWithGeneratedIdsAreHeldUntilTheCommitAndDeniedOnceRemoved() throws Exception {
        try (App app = new App(directory, Database.SETTINGS, Database.class, Unit.class)) {
            KeyGuard<Long> guard = app.guard();
            TransactionManager manager = app.get(TransactionManager.class);
            EntityManagerFactory factory = app.get(EntityManagerFactory.class);
            Item item = new Item();
            item.parent = new Item();

            manager.begin();
            try (EntityManager entities = factory.createEntityManager()) {
                entities.persist(item);
                guard.rebuild().join();
                assertThat(guard.stats().openWrites()).isPositive();
                manager.commit();
            }
            List<Long> ids = List.of(item.id, item.parent.id);
            assertThat(guard.candidates(ids)).isEqualTo(ids);
            assertThat(guard.mightExist(99)).isFalse();
            assertThat(guard.stats().openWrites()).isZero();

            manager.begin();
            try (EntityManager entities = factory.createEntityManager()) {
                entities.remove(entities.find(Item.class, item.id));
                manager.commit();
            }
            await().until(() -> guard.candidates(ids).isEmpty());
        }
    }

    @Test
    void aTransactionFindsTheRowsThatItHasNotFlushedYet() throws Exception {
        try (App app = new App(directory, Database.SETTINGS, Database.class, Unit.class, Items.class);
                EntityManager entities = app.get(EntityManagerFactory.class).createEntityManager()) {
            app.guard();
            Items items = app.get(Items.class);
            assertThat(items.exists(100, entities)).isFalse();
            assertThat(items.queries()).as("in a transaction of its own").isZero();

            TransactionManager manager = app.get(TransactionManager.class);
            manager.begin();
            try {
                entities.joinTransaction();
                entities.find(Item.class, 1L).parent = new Item();
                assertThat(items.exists(100, entities)).isTrue();
            } finally {
                manager.rollback();
            }
        }
    }

    @Test
    void aLookupOfGeneratedIdsIsGuardedInItsCallersTransactionUntilThatPersists() throws Exception {
        try (App app = new App(directory, Database.SETTINGS, Database.class, TicketUnit.class, Tickets.class);
                EntityManager entities = app.get(EntityManagerFactory.class).createEntityManager()) {
            KeyGuard<Long> guard = app.guard();
            Tickets tickets = app.get(Tickets.class);
            TransactionManager manager = app.get(TransactionManager.class);
            manager.begin();
            try {
                entities.joinTransaction();
                assertThat(tickets.find(99, entities)).isNull();
                assertThat(guard.stats().denials()).isEqualTo(1);

                Ticket unflushed = new Ticket();
                entities.persist(unflushed);
                assertThat(tickets.find(unflushed.id, entities)).isSameAs(unflushed);
                assertThat(tickets.find(99, entities)).isNull();
                assertThat(guard.stats().denials()).isEqualTo(1);
            } finally {
                manager.rollback();
            }
        }
    }

    @Test
    void aTransactionFindsAnEntityThatWasPersistedBeforeItBegan() throws Exception {
        try (App app = new App(directory, Database.SETTINGS, Database.class, TicketUnit.class, Tickets.class);
                EntityManager entities = app.get(EntityManagerFactory.class).createEntityManager()) {
            app.guard();
            Ticket early = new Ticket();
            entities.persist(early);
            TransactionManager manager = app.get(TransactionManager.class);
            manager.begin();
            try {
                entities.joinTransaction();
                assertThat(app.get(Tickets.class).find(early.id, entities)).isSameAs(early);
            } finally {
                manager.rollback();
            }
        }
    }

    @Test
    void anEntityWithoutTheListenerFailsTheDeployment() {
        assertThatThrownBy(() -> new App(directory, Database.SETTINGS, Database.class, UnheardUnit.class))
                .isInstanceOf(DeploymentException.class)
                .hasMessageContainingAll("Unheard", "@EntityListeners(GuardedEntityListener.class)");
    }
}
