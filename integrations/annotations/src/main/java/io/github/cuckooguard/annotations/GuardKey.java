package io.github.cuckooguard.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks the parameter that carries the key, in a guarded method that has more than one. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface GuardKey {
    /** The guards that take their key from this parameter. By default, all that the method names. */
    String[] value() default {};
}
