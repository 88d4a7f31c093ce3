package io.github.cuckooguard.jpa;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the field or getter of an entity that holds a guard's key: its id, a natural key, or a key that a method puts
 * together. The entity also needs {@code @EntityListeners(GuardedEntityListener.class)}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.METHOD})
public @interface GuardedAttribute {
    /** The name of the guard. */
    String value();
}
