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
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.springframework.aop.support.AopUtils;
import org.springframework.core.ResolvableType;

/**
 * A bean's method that has guard annotations, of its own or inherited.
 *
 * @param declaration the nearest declaration that carries them
 * @param type the class or interface through which the bean has the method
 */
record AnnotatedMethod(Method declaration, Class<?> type) {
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

    /** Whether the result, or that of its stage, is of a class that need not be on the class path. */
    boolean returns(String className) {
        ResolvableType result = ResolvableType.forMethodReturnType(declaration, type);
        if (CompletionStage.class.isAssignableFrom(result.toClass())) {
            result = result.as(CompletionStage.class).getGeneric();
        }
        return Stream.<Class<?>>iterate(result.toClass(), Objects::nonNull, Class::getSuperclass)
                .anyMatch(each -> each.getName().equals(className));
    }

    IllegalArgumentException misuse(String problem) {
        return new IllegalArgumentException(GuardedMethod.describe(declaration) + ": " + problem);
    }
}
