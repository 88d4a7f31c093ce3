package io.github.cuckooguard.spring;

import io.github.cuckooguard.annotations.GuardedLookup;
import io.github.cuckooguard.annotations.GuardedWrite;
import io.github.cuckooguard.annotations.spi.SelfCalls;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/** Refuses a bean with a way to its annotated writes that passes the proxy by, since the new keys would be denied. */
final class UndeclaredWrites {
    private UndeclaredWrites() {}

    static void refuse(Class<?> type, List<AnnotatedMethod> methods) {
        List<AnnotatedMethod> writes =
                methods.stream().filter(AnnotatedMethod::isWrite).toList();
        if (writes.isEmpty()) {
            return;
        }
        // An interface stands here for a proxy with no class behind it, whose default methods call the proxy.
        Collection<String> problems =
                type.isInterface() ? otherSaves(type, writes) : SelfCalls.problems(AnnotatedMethod.hierarchyOf(type));
        if (!problems.isEmpty()) {
            throw new IllegalArgumentException(String.join("\n", problems));
        }
    }

    /** Spring Data's saveAll and its kin do not go through an annotated save. */
    private static List<String> otherSaves(Class<?> repository, List<AnnotatedMethod> writes) {
        Map<Boolean, List<Method>> saves = savesOf(repository)
                .collect(Collectors.partitioningBy(save -> writes.stream().anyMatch(write -> write.isCalledBy(save))));
        List<String> missing = saves.getOrDefault(false, List.of()).stream()
                .map(Method::getName)
                .distinct()
                .sorted()
                .toList();
        if (missing.isEmpty() || saves.getOrDefault(true, List.of()).isEmpty()) {
            return List.of();
        }
        return List.of(repository.getName() + " declares only some of its saves, so the keys of " + missing
                + " would be denied; redeclare those with @GuardedWrite too, or use GuardedEntityListener");
    }

    /**
     * Refuses a repository that can save rows, while nothing in the application could tell its guard of them.
     *
     * @param byEntities whether the entity listener declares keys to the guard of a name
     */
    static void refuseUnheardSaves(
            List<AnnotatedMethod> methods,
            Guards guards,
            ConfigurableListableBeanFactory beans,
            Predicate<String> byEntities) {
        for (AnnotatedMethod method : methods) {
            GuardedLookup lookup = method.declaration().getAnnotation(GuardedLookup.class);
            if (lookup == null || savesOf(method.type()).findAny().isEmpty()) {
                continue;
            }
            String name = lookup.value();
            String bean = GuardBeans.beanName(name);
            // Code that made the guard, or has it injected, may declare the keys itself.
            boolean outOfReach = beans.containsBeanDefinition(bean)
                    && beans.getBeanDefinition(bean).getFactoryMethodName() == null
                    && beans.getDependentBeans(bean).length == 0;
            if (outOfReach
                    && !byEntities.test(name)
                    && !guards.named(name).followsFeed()
                    && !isWritten(name, methods, beans)) {
                throw method.misuse(
                        "its repository can save rows, but nothing declares a key to the sole writer's guard \""
                                + name
                                + "\", so new rows would be denied; use GuardedEntityListener and @GuardedAttribute, or"
                                + " @GuardedWrite. If no row is ever added, extend Repository, which has no save");
            }
        }
    }

    /** Also asks the beans that no post-processor has seen: lazy ones, prototypes and mocks. */
    private static boolean isWritten(
            String guardName, List<AnnotatedMethod> seen, ConfigurableListableBeanFactory beans) {
        Stream<AnnotatedMethod> all = Stream.of(beans.getBeanDefinitionNames())
                .flatMap(name -> Stream.ofNullable(beans.getType(name, false)))
                .flatMap(type -> AnnotatedMethod.allIn(type).stream());
        return Stream.concat(seen.stream(), all)
                .flatMap(method -> Stream.of(method.declaration().getAnnotationsByType(GuardedWrite.class)))
                .anyMatch(write -> write.value().equals(guardName));
    }

    private static Stream<Method> savesOf(Class<?> repository) {
        return AnnotatedMethod.hierarchyOf(repository).stream()
                .filter(type -> type.getName().startsWith("org.springframework.data."))
                .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                .filter(method ->
                        method.getName().startsWith("save") || method.getName().startsWith("insert"));
    }
}
