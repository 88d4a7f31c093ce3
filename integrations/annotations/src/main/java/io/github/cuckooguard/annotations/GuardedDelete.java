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
 * A method that deletes keys. Once it and its transaction have ended, the guard asks its source whether they are
 * really gone, so a delete that found nothing or was rolled back does no harm.
 *
 * <p>The key is the only parameter, or the one marked {@link GuardKey}; it may be a collection, an array or the keys
 * of a map.
 */
@Documented
@InterceptorBinding
@GuardBinding
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@Repeatable(GuardedDelete.List.class)
public @interface GuardedDelete {
    /** The name of the guard. */
    @Nonbinding
    String value();

    /** The property of the parameter, or of each of its elements, that holds the key. */
    @Nonbinding
    String property() default "";

    /** Holds the annotations of a method that deletes from several guards. */
    @Documented
    @InterceptorBinding
    @GuardBinding
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    @interface List {
        @Nonbinding
        GuardedDelete[] value();
    }
}
