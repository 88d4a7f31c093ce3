package io.github.cuckooguard.jpa;

import jakarta.persistence.CascadeType;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityListeners;
import jakarta.persistence.ExcludeSuperclassListeners;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.OneToMany;
import jakarta.persistence.PrePersist;
import jakarta.persistence.PreUpdate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

final class Entities {
    private Entities() {}

    @Entity(name = "Assigned")
    @EntityListeners(GuardedEntityListener.class)
    static class Assigned {
        @Id
        @GuardedAttribute("ids")
        long id;

        @GuardedAttribute("names")
        String name;

        static Assigned of(long id, String name) {
            Assigned row = new Assigned();
            row.id = id;
            row.name = name;
            return row;
        }

        // JPA runs an entity's own callbacks after its listeners.
        @PrePersist
        @PreUpdate
        void lowerName() {
            name = name == null ? null : name.toLowerCase(Locale.ROOT);
        }
    }

    @MappedSuperclass
    @EntityListeners(GuardedEntityListener.class)
    abstract static class Base {
        @Id
        @GeneratedValue(strategy = GenerationType.SEQUENCE)
        Long id;
    }

    @Entity(name = "Sequenced")
    static class Sequenced extends Base {
        @GuardedAttribute("ids")
        long key() {
            return id;
        }
    }

    @Entity(name = "Parent")
    static class Parent extends Base {
        @OneToMany(cascade = CascadeType.ALL)
        List<Identity> children = new ArrayList<>();
    }

    @Entity(name = "Ident")
    @EntityListeners(GuardedEntityListener.class)
    static class Identity {
        @Id
        @GeneratedValue(strategy = GenerationType.IDENTITY)
        @GuardedAttribute("ids")
        Long id;
    }

    @Entity(name = "Deaf")
    @ExcludeSuperclassListeners
    static class Deaf extends Base {
        @GuardedAttribute("names")
        String name;
    }

    @Entity(name = "Keyless")
    @EntityListeners(GuardedEntityListener.class)
    static class Keyless {
        @Id
        long id;
    }

    @Entity(name = "Narrow")
    static class Narrow extends Base {
        @GuardedAttribute("ids")
        int code;
    }

    @Entity(name = "Misspelt")
    static class Misspelt extends Base {
        @GuardedAttribute("nmaes")
        String name;
    }

    @Embeddable
    record Code(@GuardedAttribute("names") String text) {}

    @Entity(name = "Embedding")
    static class Embedding {
        @EmbeddedId
        Code code;
    }
}
