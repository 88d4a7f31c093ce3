package io.github.cuckooguard.annotations.spi;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Future;

/** A method that a guard can stand in front of, with its types as one bean class sees them. */
final class Signature {
    /** Their work starts on subscription, after the call and outside its transaction. */
    private static final Set<String> LAZY_TYPES = Set.of(
            "java.util.concurrent.Flow$Publisher",
            "org.reactivestreams.Publisher",
            "io.smallrye.mutiny.Uni",
            "io.reactivex.rxjava3.core.SingleSource",
            "io.reactivex.rxjava3.core.MaybeSource",
            "io.reactivex.rxjava3.core.CompletableSource",
            "io.reactivex.rxjava3.core.ObservableSource",
            "kotlinx.coroutines.flow.Flow");

    private final Method method;
    private final ResolvedType bean;
    private final ResolvedType returned;

    Signature(Method method, Class<?> beanClass) {
        this.method = method;
        this.bean = ResolvedType.of(beanClass);
        this.returned = bean.member(method.getGenericReturnType());
        int unreachable = method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC | Modifier.FINAL);
        if (unreachable != 0) {
            throw new IllegalArgumentException("a " + Modifier.toString(unreachable)
                    + " method cannot be intercepted; remove the modifier or move the annotation");
        }
        if (Arrays.stream(method.getParameterTypes())
                .anyMatch(type -> type.getName().equals("kotlin.coroutines.Continuation"))) {
            throw new IllegalArgumentException("a suspending function cannot be guarded; return a CompletionStage");
        }
        boolean otherFuture = (returned.is(Future.class) || returned.is(CompletionStage.class)) && !isAsync();
        if (otherFuture || isLazy(returned.raw())) {
            throw new IllegalArgumentException(
                    "the guard cannot follow a " + returned.raw().getName()
                            + "; return a CompletionStage or CompletableFuture, or use the KeyGuard in the method's body");
        }
    }

    Method method() {
        return method;
    }

    ResolvedType parameter(int index) {
        return bean.member(method.getGenericParameterTypes()[index]);
    }

    boolean isAsync() {
        return returned.raw() == CompletionStage.class || returned.raw() == CompletableFuture.class;
    }

    /** What the method returns, or what its stage completes with. */
    ResolvedType result() {
        return isAsync() ? returned.argumentOf(CompletionStage.class) : returned;
    }

    private static boolean isLazy(Class<?> type) {
        return LAZY_TYPES.contains(type.getName())
                || (type.getSuperclass() != null && isLazy(type.getSuperclass()))
                || Arrays.stream(type.getInterfaces()).anyMatch(Signature::isLazy);
    }
}
