package io.github.cuckooguard.annotations.spi;

import io.github.cuckooguard.annotations.GuardedWrite;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.Type;

/**
 * Finds the writes that a bean reaches by calling itself. Most containers do not intercept such a call, so its keys
 * would be denied.
 */
public final class SelfCalls {
    private final Map<String, Method> writes = new HashMap<>();
    private final Map<String, Executable> entries = new HashMap<>();

    private SelfCalls() {}

    /**
     * One message for each method that leads to a write of its own bean and is not itself a write of that guard.
     *
     * @param types the bean's class and its supertypes, subtypes first
     */
    public static Collection<String> problems(Collection<Class<?>> types) {
        SelfCalls bean = new SelfCalls();
        types.forEach(bean::collect);
        Set<String> problems = new TreeSet<>();
        if (!bean.writes.isEmpty()) {
            OwnCalls calls = new OwnCalls(types);
            calls.bridges().forEach((bridge, target) -> {
                Method write = bean.writes.get(bridge);
                if (write != null) {
                    bean.writes.putIfAbsent(target, write);
                }
            });
            for (Constructor<?> constructor : types.iterator().next().getDeclaredConstructors()) {
                bean.entries.put("<init>" + Type.getConstructorDescriptor(constructor), constructor);
            }
            bean.entries.forEach((id, entry) -> bean.follow(id, entry, calls, problems));
        }
        return problems;
    }

    private void collect(Class<?> type) {
        for (Method method : type.getDeclaredMethods()) {
            if (!guardsOf(method).isEmpty()) {
                writes.putIfAbsent(id(method), method);
            }
            // The container calls private methods too: observers and life-cycle callbacks.
            boolean calledFromOutside = !Modifier.isPrivate(method.getModifiers())
                    || method.getAnnotations().length > 0
                    || (method.getParameterCount() > 0 && method.getParameterAnnotations()[0].length > 0);
            if (calledFromOutside && !method.isSynthetic() && !Modifier.isStatic(method.getModifiers())) {
                entries.putIfAbsent(id(method), method);
            }
        }
    }

    private void follow(String start, Executable entry, OwnCalls calls, Set<String> problems) {
        String place = entry instanceof Method method ? GuardedMethod.describe(method) : "new " + entry.getName();
        Set<String> declared = writes.containsKey(start) ? guardsOf(writes.get(start)) : Set.of();
        Set<String> seen = new HashSet<>();
        for (Deque<String> next = new ArrayDeque<>(calls.from(start)); !next.isEmpty(); ) {
            String call = next.pop();
            Method write = writes.get(call);
            if (write == null || declared.containsAll(guardsOf(write))) {
                if (seen.add(call)) {
                    next.addAll(calls.from(call));
                }
            } else {
                problems.add(place + ": it calls " + write.getName() + " on itself, which is not intercepted, so the"
                        + " new keys would be denied; mark it @GuardedWrite too, or move it to another bean");
            }
        }
    }

    private static Set<String> guardsOf(Method method) {
        Set<String> names = new HashSet<>();
        for (GuardedWrite write : method.getAnnotationsByType(GuardedWrite.class)) {
            names.add(write.value());
        }
        return names;
    }

    private static String id(Method method) {
        return method.getName() + Type.getMethodDescriptor(method);
    }
}
