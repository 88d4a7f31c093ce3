package io.github.cuckooguard.jpa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.cuckooguard.jpa.Entities.Assigned;
import io.github.cuckooguard.jpa.Entities.Identity;
import io.github.cuckooguard.jpa.Entities.Parent;
import io.github.cuckooguard.jpa.Entities.Sequenced;
import jakarta.persistence.metamodel.Metamodel;
import java.lang.reflect.Proxy;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class GuardedEntityListenerTest {
    private final Unit unit = new Unit(true, Parent.class);

    @AfterEach
    void close() {
        unit.close();
    }

    @Test
    void anAssignedKeyIsAdmittedBeforeItsRowIsInserted() {
        assertThat(unit.ids.mightExist(7L)).isFalse();
        unit.commit(em -> {
            em.persist(Assigned.of(7, null));
            assertThat(unit.ids.mightExist(7L)).isTrue();
        });
    }

    @Test
    void anIdentityIsAdmittedBeforeTheCommit() {
        unit.commit(em -> {
            Identity row = new Identity();
            em.persist(row);
            assertThat(unit.ids.mightExist(row.id)).isTrue();
        });
        assertThat(unit.ids.mightExist(2L)).isFalse();
    }

    @Test
    void aSequenceIdIsDeclaredByTheFlushOfTheCommit() {
        Sequenced row = new Sequenced();
        unit.commit(em -> em.persist(row));
        assertThat(unit.ids.mightExist(row.id)).isTrue();
    }

    @Test
    void mergesDeclareTheirCopies() {
        unit.commit(em -> {
            em.merge(Assigned.of(7, "seven"));
            em.merge(new Sequenced());
        });
        assertThat(unit.ids.candidates(new long[] {1, 2, 7})).containsExactly(1, 7);
        unit.commit(em -> em.merge(Assigned.of(7, "sept")));
        assertThat(unit.names.mightExist("sept")).isTrue();
    }

    @Test
    void aCascadeFromAnUnguardedParentIsDeclared() {
        Parent parent = new Parent();
        unit.commit(em -> em.persist(parent));
        unit.commit(em -> em.find(Parent.class, parent.id).children.add(new Identity()));
        assertThat(unit.ids.mightExist(1L)).isTrue();
    }

    @Test
    void aNaturalKeyIsDeclaredAsLaterCallbacksLeftIt() {
        unit.commit(em -> em.persist(Assigned.of(7, "Seven")));
        assertThat(unit.names.mightExist("seven")).isTrue();
        assertThat(unit.names.mightExist("sept")).isFalse();
        unit.commit(em -> em.find(Assigned.class, 7L).name = "Sept");
        assertThat(unit.names.mightExist("sept")).isTrue();
    }

    @Test
    void aStatelessInsertIsDeclared() {
        unit.factory.inStatelessTransaction(session -> session.insert(Assigned.of(7, null)));
        assertThat(unit.ids.mightExist(7L)).isTrue();
    }

    @Test
    void aWriteIsHeldThroughRebuildsThatOutlastTheGrace() {
        unit.commit(em -> {
            em.persist(Assigned.of(7, null));
            em.flush();
            unit.ids.rebuild().join();
            unit.ids.rebuild().join();
        });
        assertThat(unit.ids.mightExist(7L)).isTrue();
    }

    @Test
    void aRemovedEntityIsDeniedAgain() {
        unit.commit(em -> em.persist(Assigned.of(7, "seven")));
        unit.commit(em -> em.remove(em.find(Assigned.class, 7L)));
        await().until(() -> !unit.ids.mightExist(7L) && !unit.names.mightExist("seven"));
    }

    @Test
    void twoPersistenceUnitsKeepTheirOwnGuards() {
        try (Unit other = new Unit(true)) {
            unit.commit(em -> em.persist(Assigned.of(7, null)));
            other.commit(em -> em.persist(Assigned.of(8, null)));
            assertThat(unit.ids.candidates(new long[] {7, 8})).containsExactly(7);
            assertThat(other.ids.candidates(new long[] {7, 8})).containsExactly(8);
        }
    }

    @Test
    void aListenerThatNoContainerInjectedRefusesTheWrite() {
        try (Unit bare = new Unit(false)) {
            assertThatThrownBy(() -> bare.commit(em -> em.persist(Assigned.of(7, null))))
                    .hasMessageContaining("Entities$Assigned cannot be written")
                    .hasMessageContaining("no container injected");
            bare.commit(em -> assertThat(em.find(Assigned.class, 7L)).isNull());
        }
    }

    @Test
    void anUnknownGuardRefusesTheWriteEvenIfNobodyChecked() {
        try (Unit wrong = new Unit(true, Entities.Misspelt.class)) {
            assertThatThrownBy(() -> wrong.commit(em -> em.persist(new Entities.Misspelt())))
                    .hasMessageContaining("Misspelt.name: there is no guard named \"nmaes\"");
        }
    }

    @Test
    void onlyCheckedGeneratedIdsThatNothingCascadesToAreHeardAtPersist() {
        var model = unit.factory.getMetamodel();
        var other = new EntityGuards(name -> name.equals("ids") ? unit.ids : unit.names, unit);
        assertThat(other.hearsAtPersist("ids")).isFalse();

        other.check(only(model, Identity.class));
        assertThat(other.hearsAtPersist("ids")).isTrue();
        other.check(only(model, Identity.class, Parent.class));
        assertThat(other.hearsAtPersist("ids")).as("cascaded to").isFalse();

        unit.entityGuards.check(only(model, Identity.class, Assigned.class));
        assertThat(unit.entityGuards.hearsAtPersist("ids")).as("assigned").isFalse();
        assertThat(unit.entityGuards.hearsAtPersist("names")).isFalse();
    }

    @Test
    void anEntityThatAwaitsItsIdOutsideATransactionEndsThat() {
        unit.entityGuards.check(only(unit.factory.getMetamodel(), Identity.class));
        unit.commit(em -> em.persist(new Identity()));
        assertThat(unit.entityGuards.hearsAtPersist("ids")).isTrue();

        unit.factory.inSession(session -> session.persist(new Identity()));
        assertThat(unit.entityGuards.hearsAtPersist("ids")).isFalse();
    }

    /** The model of a unit that has just these entities. */
    private static Metamodel only(Metamodel model, Class<?>... entities) {
        return (Metamodel) Proxy.newProxyInstance(
                Metamodel.class.getClassLoader(),
                new Class<?>[] {Metamodel.class},
                (proxy, method, arguments) -> method.getName().equals("getEmbeddables")
                        ? Set.of()
                        : Stream.of(entities).map(model::entity).collect(Collectors.toSet()));
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                Arguments.of(Entities.Deaf.class, "Deaf has a @GuardedAttribute, but"),
                Arguments.of(Entities.Keyless.class, "Keyless names GuardedEntityListener but no guard"),
                Arguments.of(Entities.Narrow.class, "Narrow.code: its type is int but"),
                Arguments.of(Entities.Misspelt.class, "Misspelt.name: there is no guard"),
                Arguments.of(Entities.Embedding.class, "Code is an embeddable"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void theCheckNamesAMistake(Class<?> entity, String message) {
        assertThat(unit.entityGuards.check(unit.factory.getMetamodel())).isTrue();
        try (Unit wrong = new Unit(true, entity)) {
            assertThatThrownBy(() -> wrong.entityGuards.check(wrong.factory.getMetamodel()))
                    .hasMessageContaining(message);
        }
    }
}
