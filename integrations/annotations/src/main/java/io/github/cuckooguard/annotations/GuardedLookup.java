package io.github.cuckooguard.annotations;

import jakarta.enterprise.util.Nonbinding;
import jakarta.interceptor.InterceptorBinding;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A method that reads by key. For a key that the guard denies the method is not called, and the caller gets what its
 * return type has for "absent": {@code null}, {@code false}, an empty {@code Optional}, collection, map, array or
 * stream, or a completed stage of one of these. A collection or array of keys is narrowed to those that may exist.
 *
 * <p>The key is the only parameter, or the one marked {@link GuardKey}.
 */
@Documented
@InterceptorBinding
@GuardBinding
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface GuardedLookup {
    /** The name of the guard. */
    @Nonbinding
    String value();

    /** The property of the parameter, or of each of its elements, that holds the key: {@code "id"}, {@code "a.b"}. */
    @Nonbinding
    String property() default "";

    /**
     * The exception by which the method says "absent", thrown for a denied key too. It needs a constructor that takes
     * a message or nothing. By default none is thrown.
     */
    @Nonbinding
    Class<? extends Throwable> orThrow() default Throwable.class;

    /**
     * For a lookup of many keys that returns a collection of rows: the property of a row that holds its key. It lets
     * shadow mode and the false-positive rate see which keys were found, and changes no result.
     */
    @Nonbinding
    String resultProperty() default "";
}
