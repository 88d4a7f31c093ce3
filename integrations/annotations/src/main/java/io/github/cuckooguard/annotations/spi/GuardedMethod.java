package io.github.cuckooguard.annotations.spi;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.annotations.GuardedDelete;
import io.github.cuckooguard.annotations.GuardedLookup;
import io.github.cuckooguard.annotations.GuardedWrite;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What to do around each call of one annotated method. Worked out once, and safe for any number of threads. */
public abstract class GuardedMethod {
    GuardedMethod() {}

    /** Whether the method itself carries a lookup, write or delete annotation. */
    public static boolean isAnnotated(Method method) {
        return isLookup(method)
                || method.getAnnotationsByType(GuardedWrite.class).length > 0
                || method.getAnnotationsByType(GuardedDelete.class).length > 0;
    }

    /** Whether the method is a lookup. A lookup is never also a write or a delete. */
    public static boolean isLookup(Method method) {
        return method.isAnnotationPresent(GuardedLookup.class);
    }

    /**
     * Checks an annotated method and plans its calls.
     *
     * @param method the declaration that carries the annotations
     * @param beanClass the class or interface it is called on, which gives type variables their values
     * @param guards finds a guard by name; for an unknown name it returns null, or throws an {@code
     *     IllegalArgumentException} whose message is passed on
     * @param transactions the transaction that the method runs in. Intercept writes inside the container's own
     *     transaction interceptor; for a method that starts a new one further in, pass {@link Transactions#NONE}
     * @throws IllegalArgumentException naming the method, what is wrong with it and the fix
     */
    public static GuardedMethod plan(
            Method method,
            Class<?> beanClass,
            Function<String, @Nullable KeyGuard<?>> guards,
            Transactions transactions) {
        try {
            return plan(new Signature(method, beanClass), guards, transactions);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(describe(method) + ": " + e.getMessage(), e);
        }
    }

    /** The method as messages name it: {@code com.shop.Products.find(long)}. */
    public static String describe(Method method) {
        List<String> parameters = new ArrayList<>();
        for (Class<?> type : method.getParameterTypes()) {
            parameters.add(type.getSimpleName());
        }
        return method.getDeclaringClass().getName() + "." + method.getName() + "(" + String.join(", ", parameters)
                + ")";
    }

    /** Handles one call, and returns or throws what its caller should get. */
    public abstract @Nullable Object invoke(Invocation call) throws Throwable;

    private static GuardedMethod plan(
            Signature signature, Function<String, @Nullable KeyGuard<?>> guards, Transactions transactions) {
        Method method = signature.method();
        List<GuardedMethod> changes = new ArrayList<>();
        for (GuardedWrite write : method.getAnnotationsByType(GuardedWrite.class)) {
            changes.add(new Write(signature, write, guard(guards, write.value()), transactions));
        }
        for (GuardedDelete delete : method.getAnnotationsByType(GuardedDelete.class)) {
            changes.add(new Delete(signature, delete, guard(guards, delete.value()), transactions));
        }
        GuardedLookup lookup = method.getAnnotation(GuardedLookup.class);
        if (lookup == null) {
            return changes.stream()
                    .reduce(Nested::new)
                    .orElseThrow(() ->
                            new IllegalArgumentException("it has no @GuardedLookup, @GuardedWrite or @GuardedDelete"));
        }
        if (!changes.isEmpty()) {
            throw new IllegalArgumentException(
                    "a denial would skip the change that this method makes; remove @GuardedLookup");
        }
        KeyGuard<Object> guard = guard(guards, lookup.value());
        KeyParameter parameter = KeyParameter.of(signature, lookup.value(), guard, lookup.property());
        return parameter.keys().isMany()
                ? new BulkLookup(signature, lookup, guard, parameter, transactions)
                : new SingleLookup(signature, lookup, guard, parameter, transactions);
    }

    @SuppressWarnings("unchecked") // Keys checks every key's declared class against the guard's.
    private static KeyGuard<Object> guard(Function<String, @Nullable KeyGuard<?>> guards, String name) {
        KeyGuard<?> guard = guards.apply(name);
        if (guard == null) {
            throw new IllegalArgumentException("there is no guard named \"" + name + "\"");
        }
        return (KeyGuard<Object>) guard;
    }
}
