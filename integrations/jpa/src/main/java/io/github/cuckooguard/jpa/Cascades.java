package io.github.cuckooguard.jpa;

import jakarta.persistence.CascadeType;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OneToOne;
import jakarta.persistence.metamodel.Attribute;
import jakarta.persistence.metamodel.Metamodel;
import jakarta.persistence.metamodel.PluralAttribute;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.util.List;
import java.util.stream.Stream;

/** Finds the entities that a flush may persist of its own accord. */
final class Cascades {
    private Cascades() {}

    /** The types at the far end of an association that cascades a persist. */
    static List<Class<?>> targetsIn(Metamodel model) {
        return model.getManagedTypes().stream()
                .flatMap(type -> type.getAttributes().stream())
                .filter(Cascades::persists)
                .<Class<?>>map(attribute -> attribute instanceof PluralAttribute<?, ?, ?> many
                        ? many.getBindableJavaType()
                        : attribute.getJavaType())
                .toList();
    }

    private static boolean persists(Attribute<?, ?> attribute) {
        return attribute.getJavaMember() instanceof AnnotatedElement member
                && Stream.of(member.getAnnotations())
                        .flatMap(mapping -> Stream.of(cascadeOf(mapping)))
                        .anyMatch(type -> type == CascadeType.ALL || type == CascadeType.PERSIST);
    }

    private static CascadeType[] cascadeOf(Annotation mapping) {
        if (mapping instanceof OneToMany association) {
            return association.cascade();
        }
        if (mapping instanceof ManyToOne association) {
            return association.cascade();
        }
        if (mapping instanceof OneToOne association) {
            return association.cascade();
        }
        return mapping instanceof ManyToMany association ? association.cascade() : new CascadeType[0];
    }
}
