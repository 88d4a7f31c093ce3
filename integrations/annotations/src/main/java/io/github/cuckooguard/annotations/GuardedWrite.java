package io.github.cuckooguard.annotations;

import jakarta.enterprise.util.Nonbinding;
import jakarta.interceptor.InterceptorBinding;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A method that may create keys. They are declared to the guard before the method runs, and the write is held until
 * the method, the stage it returns and the surrounding transaction have all ended.
 *
 * <p>The key is the only parameter, or the one marked {@link GuardKey}; it may be a collection, an array or the keys
 * of a map. A {@link #property()} that is still null or zero counts as a generated id: it is read again after the
 * call, from the parameter and from a result of the same class.
 */
@Documented
@InterceptorBinding
@GuardBinding
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@Repeatable(GuardedWrite.List.class)
public @interface GuardedWrite {
    /** The name of the guard. */
    @Nonbinding
    String value();

    /** The property of the parameter or result, or of each of its elements, that holds the key. */
    @Nonbinding
    String property() default "";

    /** Takes the key from what the method returns, for an id that the database generates. */
    @Nonbinding
    boolean fromResult() default false;

    /** Holds the annotations of a method that writes to several guards. */
    @Documented
    @InterceptorBinding
    @GuardBinding
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    @interface List {
        @Nonbinding
        GuardedWrite[] value();
    }
}
