package io.github.cuckooguard.spring;

import io.github.cuckooguard.annotations.GuardedWrite;
import io.github.cuckooguard.annotations.spi.GuardedMethod;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.aop.support.AopUtils;

/**
 * A bean's method that has guard annotations, of its own or inherited.
 *
 * @param declaration the nearest declaration that carries them
 * @param type the class or interface through which the bean has the method
 */
record AnnotatedMethod(Method declaration, Class<?> type) {
    private static final String JPA_REPOSITORY = "org.springframework.data.jpa.repository.JpaRepository";
    private static final Set<String> REFERENCES = Set.of("getReferenceById", "getById", "getOne");

    /** A type's classes, then its interfaces, nearest first. */
    static Set<Class<?>> hierarchyOf(Class<?> type) {
        Set<Class<?>> hierarchy = new LinkedHashSet<>();
        for (Class<?> each = type; each != null && each != Object.class; each = each.getSuperclass()) {
            hierarchy.add(each);
        }
        List<Class<?>> pending = new ArrayList<>(hierarchy);
        for (int i = 0; i < pending.size(); i++) {
            Arrays.stream(pending.get(i).getInterfaces()).filter(hierarchy::add).forEach(pending::add);
        }
        return hierarchy;
    }

    static List<AnnotatedMethod> allIn(Class<?> type) {
        Map<Method, AnnotatedMethod> found = new LinkedHashMap<>();
        for (Class<?> each : hierarchyOf(type)) {
            for (Method method : each.getDeclaredMethods()) {
                if (!method.isBridge() && GuardedMethod.isAnnotated(method)) {
                    AnnotatedMethod annotated = new AnnotatedMethod(method, type);
                    found.putIfAbsent(annotated.implementation(), annotated);
                }
            }
        }
        return List.copyOf(found.values());
    }

    boolean isWrite() {
        return declaration.getAnnotationsByType(GuardedWrite.class).length > 0;
    }

    Method implementation() {
        return AopUtils.getMostSpecificMethod(declaration, type);
    }

    /** Whether a call of this method, through any supertype or bridge, is a call of the annotated one. */
    boolean isCalledBy(Method called) {
        return called.getName().equals(declaration.getName())
                && AopUtils.getMostSpecificMethod(called, type).equals(implementation());
    }

    /** Whether it is one of the Spring Data methods whose result for an absent key is a value like any other. */
    boolean answersForAbsentRows() {
        String name = declaration.getName();
        return !declaration.isDefault()
                && hierarchyOf(type).stream().anyMatch(each -> each.getName().equals(ProxyChain.REPOSITORY))
                && ((name.matches("count(\\p{Lu}.*)?") && Number.class.isAssignableFrom(declaration.getReturnType()))
                        || (REFERENCES.contains(name)
                                && hierarchyOf(type).stream()
                                        .anyMatch(each -> each.getName().equals(JPA_REPOSITORY))));
    }

    IllegalArgumentException misuse(String problem) {
        return new IllegalArgumentException(GuardedMethod.describe(declaration) + ": " + problem);
    }
}
