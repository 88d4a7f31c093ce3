package io.github.cuckooguard.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.cuckooguard.GuardMode;
import io.github.cuckooguard.GuardState;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.KeyType;
import io.github.cuckooguard.spring.shop.Item;
import io.github.cuckooguard.spring.shop.ItemRepository;
import io.github.cuckooguard.spring.shop.Note;
import io.github.cuckooguard.spring.shop.NoteRepository;
import io.github.cuckooguard.spring.shop.Shop;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.persistence.EntityManagerFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.sql.DataSource;
import org.hibernate.SessionFactory;
import org.hibernate.engine.jdbc.connections.spi.AbstractDataSourceBasedMultiTenantConnectionProviderImpl;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.cache.CacheManager;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;
import org.springframework.data.repository.CrudRepository;
import org.springframework.expression.spel.standard.SpelExpressionParser;
import org.springframework.orm.jpa.LocalContainerEntityManagerFactoryBean;
import org.springframework.orm.jpa.vendor.HibernateJpaVendorAdapter;
import org.springframework.transaction.support.TransactionTemplate;

/** A whole application: auto-configuration, Spring Data JPA, a cache and the actuator. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SpringDataTest {
    private final ConfigurableApplicationContext context = start(
            "spring.jpa.defer-datasource-initialization=true", "spring.sql.init.data-locations=classpath:seed.sql");
    private final KeyGuard<Long> ids = Apps.ready(context, "ids");
    private final KeyGuard<String> codes = Apps.ready(context, "codes");
    private final KeyGuard<Long> notes = Apps.ready(context, "notes");
    private final ItemRepository items = context.getBean(ItemRepository.class);
    private final TransactionTemplate transaction = context.getBean(TransactionTemplate.class);

    private static String[] guards() {
        String[] rest = Apps.quick(
                "ids",
                "sole-writer",
                "cuckoo-guard.ids.jdbc.table=item",
                "cuckoo-guard.ids.jdbc.column=id",
                "cuckoo-guard.ids.jdbc.key-type=long",
                "spring.jpa.properties.hibernate.generate_statistics=true",
                "management.endpoint.health.show-details=always");
        return Apps.quick("codes", "sole-writer", rest);
    }

    private static ConfigurableApplicationContext start(String... properties) {
        return Apps.builder(List.of(Shop.class)).properties(properties).run(Apps.arguments(guards()));
    }

    @AfterAll
    void close() {
        context.close();
    }

    @Test
    void theFirstScanFollowsBootsScripts() {
        assertThat(items.findById(-1L)).isPresent();
        assertThat(items.findByCode("seeded")).isPresent();
    }

    @Test
    void aDenialOpensNoSessionAndTakesNoPlaceInTheCache() {
        var statistics = context.getBean(EntityManagerFactory.class)
                .unwrap(SessionFactory.class)
                .getStatistics();
        long sessions = statistics.getSessionOpenCount();
        CrudRepository<Item, Long> general = items;
        assertThat(items.findById(-2L)).isEmpty();
        assertThat(general.findById(-2L)).isEmpty();
        assertThat(items.findAllById(List.of(-2L, -3L))).isEmpty();
        assertThat(items.findByCode("none")).isEmpty();
        assertThat(statistics.getSessionOpenCount()).isEqualTo(sessions);
        assertThat(context.getBean(CacheManager.class).getCache("codes").get("none"))
                .isNull();
    }

    @Test
    void aKeyThatWasDeniedIsFoundStraightAfterItsSave() {
        assertThat(items.findByCode("new")).isEmpty();
        Item saved = items.save(Item.of("new"));
        assertThat(items.findByCode("new")).isPresent();
        assertThat(items.findAllById(List.of(-2L, saved.id)))
                .extracting(item -> item.code)
                .containsExactly("new");
        assertThat(ids.stats().openWrites()).isZero();
    }

    @Test
    void aTransactionFindsWhatItHasNotFlushed() {
        transaction.executeWithoutResult(status -> {
            Item saved = items.save(Item.of("draft"));
            assertThat(items.findById(saved.id)).containsSame(saved);
            saved.code = "renamed";
            assertThat(items.findByCode("renamed")).containsSame(saved);
        });
    }

    @Test
    void aTransactionThatHoldsNoEntityIsGuarded() {
        long denials = ids.stats().denials();
        transaction.executeWithoutResult(
                status -> assertThat(items.findById(-2L)).isEmpty());
        assertThat(ids.stats().denials()).isEqualTo(denials + 1);
    }

    @Test
    void theListenerAndAnAnnotatedQueryHoldTheirWritesUntilTheCommit() {
        long id = transaction.execute(status -> {
            Item saved = items.saveAndFlush(Item.of("held"));
            items.recode(saved.id, "recoded");
            assertThat(ids.stats().openWrites()).isPositive();
            ids.rebuild().join();
            codes.rebuild().join();
            return saved.id;
        });
        assertThat(items.findById(id)).isPresent();
        assertThat(items.findByCode("recoded")).isPresent();
    }

    @Test
    void annotatedSavesDeclareGeneratedIdsThroughAnyInterface() {
        NoteRepository repository = context.getBean(NoteRepository.class);
        CrudRepository<Note, Long> general = repository;
        List<Note> saved = new ArrayList<>(List.of(repository.create(), general.save(new Note())));
        saved.addAll(repository.saveAll(List.of(new Note())));
        general.saveAll(List.of(new Note())).forEach(saved::add);
        assertThat(notes.status().state()).isEqualTo(GuardState.DENYING);
        assertThat(saved).hasSize(4).allMatch(note -> repository.existsById(note.id));
        assertThat(notes.mightExist(-1L)).isFalse();
    }

    @Test
    void aLookupThroughASuperinterfaceCountsOnce() {
        CrudRepository<Item, Long> general = items;
        ids.setMode(GuardMode.SHADOW);
        try {
            assertThat(general.findById(-2L)).isEmpty();
            assertThat(ids.stats().shadowDenials()).isEqualTo(1);
        } finally {
            ids.setMode(GuardMode.DENY);
        }
    }

    @Test
    void aDeletedEntityIsDeniedAgain() {
        long id = items.save(Item.of("brief")).id;
        items.deleteById(id);
        await().until(() -> !ids.mightExist(id) && !codes.mightExist("brief"));
    }

    @Test
    void everyGuardHasMeters() {
        assertThat(items.findById(-2L)).isEmpty();
        var denials = context.getBean(MeterRegistry.class).get("cuckoo.guard.denials");
        assertThat(denials.functionCounters()).hasSize(3);
        assertThat(denials.tag("guard", "ids").functionCounter().count()).isPositive();
    }

    @Test
    void healthStaysUpWhileAGuardStandsAside() {
        ids.suspend();
        try {
            assertThat(health("status.code")).isEqualTo("UP");
            assertThat(health("details['ids']['state']")).isEqualTo("SUSPENDED");
            assertThat(health("details['codes']['state']")).isEqualTo("DENYING");
        } finally {
            ids.resume();
            Apps.ready(context, "ids");
        }
    }

    @Test
    void aPersistenceUnitMayStartInTheBackground() {
        try (var deferred = start(
                "spring.data.jpa.repositories.bootstrap-mode=deferred",
                "spring.jpa.bootstrap=async",
                "management.health.cuckoo-guard.enabled=false")) {
            Apps.ready(deferred, "codes");
            ItemRepository repository = deferred.getBean(ItemRepository.class);
            repository.save(Item.of("late"));
            assertThat(repository.findByCode("late")).isPresent();
            assertThat(deferred.containsBean("cuckooGuardHealthIndicator")).isFalse();
        }
    }

    static class HandMadeUnit {
        @Bean
        DataSource dataSource() {
            return Apps.database("create table item(id bigint)");
        }

        @Bean
        LocalContainerEntityManagerFactoryBean handMade(DataSource dataSource, Environment environment) {
            var unit = new LocalContainerEntityManagerFactoryBean();
            unit.setDataSource(dataSource);
            unit.setPackagesToScan(Item.class.getPackageName());
            unit.setJpaVendorAdapter(new HibernateJpaVendorAdapter());
            if (environment.containsProperty("tenants")) {
                unit.setJpaPropertyMap(Map.of("hibernate.multi_tenant_connection_provider", new Tenants(dataSource)));
            }
            return unit;
        }

        @Bean
        KeySource<String> codes() {
            return Apps.sourceOf(KeyType.strings(), Set.of());
        }
    }

    @SuppressWarnings("serial")
    static class Tenants extends AbstractDataSourceBasedMultiTenantConnectionProviderImpl<String> {
        private final DataSource dataSource;

        Tenants(DataSource dataSource) {
            this.dataSource = dataSource;
        }

        @Override
        protected DataSource selectAnyDataSource() {
            return dataSource;
        }

        @Override
        protected DataSource selectDataSource(String tenant) {
            return dataSource;
        }
    }

    @Test
    void aUnitThatWouldNotInjectTheListenerStopsTheStart() {
        assertThatThrownBy(() -> Apps.bare(List.of(HandMadeUnit.class), guards()))
                .hasMessageContaining("handMade has guarded entities, but does not ask Spring for their listener");
    }

    @Test
    void theDataSourceOfAUnitWithTenantsIsNeverTakenByDefault() {
        assertThatThrownBy(() -> Apps.builder(List.of(HandMadeUnit.class, Apps.Starter.class))
                        .properties("tenants=true")
                        .run(Apps.arguments(guards())))
                .hasStackTraceContaining("routes between databases");
    }

    // By expression, because the health classes differ between Boot 3 and 4.
    private Object health(String path) {
        return new SpelExpressionParser()
                .parseExpression("health()." + path)
                .getValue(context.getBean("cuckooGuardHealthIndicator"));
    }
}
