package io.github.cuckooguard.cdi.internal;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.annotations.GuardKey;
import io.github.cuckooguard.annotations.GuardedWrite;
import io.github.cuckooguard.annotations.spi.GuardedMethod;
import io.github.cuckooguard.annotations.spi.SelfCalls;
import io.github.cuckooguard.cdi.Guard;
import io.github.cuckooguard.cdi.GuardSource;
import io.github.cuckooguard.cdi.Unguarded;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanContainer;
import jakarta.enterprise.inject.spi.InterceptionFactory;
import jakarta.inject.Inject;
import jakarta.inject.Provider;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Finds every wrong use of the annotations among the beans. Above all it finds a write annotation that the container
 * would pass over in silence, since the keys of that write would be denied.
 */
public final class Inspection {
    /** A check that needs an optional library. */
    public interface Part {
        void inspect(Consumer<String> problems);
    }

    private final BeanContainer container;
    private final Guards guards;
    private final Plans plans;
    /** Unlike Weld, Quarkus intercepts a bean's calls to itself, and passes over the bindings of default methods. */
    private final boolean quarkus;

    private final Set<Class<?>> proxied = new HashSet<>();
    private final Set<String> problems = new TreeSet<>();

    Inspection(BeanContainer container, Guards guards, Plans plans) {
        this.container = container;
        this.guards = guards;
        this.plans = plans;
        this.quarkus = container.getClass().getName().startsWith("io.quarkus.");
    }

    Collection<String> problems() {
        Set<Bean<?>> beans = container.getBeans(Object.class, Any.Literal.INSTANCE);
        Set<Class<?>> managed = new LinkedHashSet<>();
        for (Bean<?> bean : beans) {
            if (!bean.getBeanClass().isInterface()) {
                managed.add(bean.getBeanClass());
            }
            if (container.isNormalScope(bean.getScope())
                    && classesOf(bean).allMatch(type -> type.isAssignableFrom(bean.getBeanClass()))) {
                proxied.add(bean.getBeanClass());
            }
        }
        managed.stream().filter(Inspection::isReadable).forEach(this::inspectClass);
        for (Bean<?> bean : beans) {
            inspectSource(bean);
            inspectProduct(bean, managed);
        }
        return problems;
    }

    private void inspectClass(Class<?> beanClass) {
        if (!quarkus) {
            problems.addAll(SelfCalls.problems(Hierarchy.of(beanClass)));
        }
        for (Class<?> type : Hierarchy.of(beanClass)) {
            for (Method method : type.getDeclaredMethods()) {
                if (!method.isSynthetic()) {
                    inspectMethod(method, beanClass);
                    inspectParameters(method);
                }
            }
            Arrays.stream(type.getDeclaredConstructors()).forEach(this::inspectParameters);
            for (Field field : type.getDeclaredFields()) {
                inspectInjection(field, field.getGenericType(), type.getName() + "." + field.getName());
            }
        }
    }

    /**
     * Weld's client proxy forwards a method that is not public throughout by reflection. If the bean is running at the
     * time, as when an observer calls back into it, Weld then takes the call for a self-call and intercepts nothing.
     */
    private static boolean isMissedByProxy(Method method) {
        return !Modifier.isPublic(method.getModifiers())
                || Stream.concat(Arrays.stream(method.getParameterTypes()), Stream.of(method.getReturnType()))
                        .anyMatch(type -> !Modifier.isPublic(type.getModifiers()));
    }

    private static boolean isWrite(Method method) {
        return method.getAnnotationsByType(GuardedWrite.class).length > 0;
    }

    private void inspectMethod(Method method, Class<?> beanClass) {
        if (!GuardedMethod.isAnnotated(method)) {
            if (Arrays.stream(method.getParameters()).anyMatch(each -> each.isAnnotationPresent(GuardKey.class))) {
                report(method, "@GuardKey has no effect without @GuardedLookup, @GuardedWrite or @GuardedDelete");
            }
            return;
        }
        Method called = Hierarchy.implementation(method, beanClass);
        if (!called.equals(method)) {
            if (!GuardedMethod.isAnnotated(called)) {
                report(
                        method,
                        "CDI does not pass an annotation on to an overriding method; put it on "
                                + GuardedMethod.describe(called));
            }
        } else if (Stream.of(Inject.class, PostConstruct.class, PreDestroy.class)
                .anyMatch(method::isAnnotationPresent)) {
            report(method, "an initializer or life-cycle method is not intercepted; use the KeyGuard in its body");
        } else if (quarkus && method.isDefault()) {
            report(
                    method,
                    "Quarkus does not intercept a default method; override and annotate it in " + beanClass.getName());
        } else if (Hierarchy.isOutOfReach(method, beanClass)) {
            report(method, "it cannot be intercepted from the package of " + beanClass.getName() + "; make it public");
        } else {
            try {
                plans.plan(method, beanClass);
            } catch (IllegalArgumentException e) {
                problems.add(String.valueOf(e.getMessage()));
            }
            if (!quarkus && proxied.contains(beanClass) && isWrite(method) && isMissedByProxy(method)) {
                report(
                        method,
                        "Weld does not always intercept this write; make it and its parameter and result types public");
            }
        }
    }

    /** What a producer returns is intercepted only if it is a managed bean too, or comes from the factory. */
    private void inspectProduct(Bean<?> bean, Set<Class<?>> managed) {
        if (bean.getInjectionPoints().stream()
                .anyMatch(point -> Requests.raw(point.getType()) == InterceptionFactory.class)) {
            return;
        }
        classesOf(bean)
                .filter(type -> managed.stream().noneMatch(type::isAssignableFrom) && isReadable(type))
                .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
                .filter(method -> !method.isSynthetic() && GuardedMethod.isAnnotated(method))
                .forEach(method -> report(
                        method,
                        "its object comes from a producer in "
                                + bean.getBeanClass().getName()
                                + " and so is not intercepted; make the class a bean, or use an InterceptionFactory"));
    }

    private void inspectSource(Bean<?> bean) {
        if (bean.getQualifiers().stream().anyMatch(GuardSource.class::isInstance)
                && classesOf(bean).noneMatch(type -> type == KeySource.class)) {
            problems.add(bean.getBeanClass().getName() + ": a bean marked @GuardSource must be a KeySource");
        }
    }

    private void inspectParameters(Executable owner) {
        for (Parameter parameter : owner.getParameters()) {
            inspectInjection(
                    parameter,
                    parameter.getParameterizedType(),
                    owner instanceof Method method ? GuardedMethod.describe(method) : "new " + owner.getName());
        }
    }

    private void inspectInjection(AnnotatedElement point, Type declared, String place) {
        Guard qualifier = point.getAnnotation(Guard.class);
        if (qualifier == null) {
            return;
        }
        Type wanted = declared instanceof ParameterizedType lazy && Provider.class.isAssignableFrom(Requests.raw(lazy))
                ? lazy.getActualTypeArguments()[0]
                : declared;
        String name = qualifier.value();
        try {
            Requests.guard(guards, name, wanted);
            if (Requests.raw(wanted) != KeyGuard.class
                    && container.getBeans(wanted, Unguarded.Literal.of(name)).isEmpty()) {
                problems.add(place + ": there is no cache to guard; produce a " + wanted.getTypeName()
                        + " marked @Unguarded(\"" + name + "\")");
            }
        } catch (IllegalArgumentException e) {
            problems.add(place + ": " + e.getMessage());
        }
    }

    private void report(Method method, String problem) {
        problems.add(GuardedMethod.describe(method) + ": " + problem);
    }

    private static Stream<Class<?>> classesOf(Bean<?> bean) {
        return bean.getTypes().stream().map(Requests::raw);
    }

    /** False for a library's bean that mentions an optional dependency which is missing. */
    private static boolean isReadable(Class<?> beanClass) {
        try {
            for (Class<?> type : Hierarchy.of(beanClass)) {
                Stream.of(type.getDeclaredMethods(), type.getDeclaredConstructors())
                        .flatMap(Arrays::stream)
                        .forEach(Executable::getGenericParameterTypes);
                Arrays.stream(type.getDeclaredFields()).forEach(Field::getGenericType);
            }
            return true;
        } catch (NoClassDefFoundError | TypeNotPresentException e) {
            return false;
        }
    }
}
