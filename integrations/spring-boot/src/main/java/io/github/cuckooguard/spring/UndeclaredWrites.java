package io.github.cuckooguard.spring;

import io.github.cuckooguard.annotations.spi.SelfCalls;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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
        Map<Boolean, List<Method>> saves = AnnotatedMethod.hierarchyOf(repository).stream()
                .filter(type -> type.getName().startsWith("org.springframework.data."))
                .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                .filter(method ->
                        method.getName().startsWith("save") || method.getName().startsWith("insert"))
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
}
