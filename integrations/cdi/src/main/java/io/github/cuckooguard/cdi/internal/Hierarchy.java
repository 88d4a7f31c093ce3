package io.github.cuckooguard.cdi.internal;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Set;

/** Questions about a bean class and its supertypes. */
final class Hierarchy {
    private Hierarchy() {}

    /** The class, its superclasses and then its interfaces: the order in which a call looks for its method. */
    static Set<Class<?>> of(Class<?> beanClass) {
        Set<Class<?>> types = new LinkedHashSet<>();
        for (Class<?> type = beanClass; type != null && type != Object.class; type = type.getSuperclass()) {
            types.add(type);
        }
        for (Class<?> type : types.toArray(Class<?>[]::new)) {
            for (Class<?> implemented : type.getInterfaces()) {
                types.addAll(of(implemented));
            }
        }
        return types;
    }

    /** Whether the method is private to another package, so that no subclass of the bean can override it. */
    static boolean isOutOfReach(Method method, Class<?> beanClass) {
        return (method.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) == 0
                && !method.getDeclaringClass().getPackageName().equals(beanClass.getPackageName());
    }

    /** The method that runs in place of the given one. It may be a bridge, which has its target's annotations. */
    static Method implementation(Method method, Class<?> beanClass) {
        if (Modifier.isPrivate(method.getModifiers()) || Modifier.isStatic(method.getModifiers())) {
            return method;
        }
        for (Class<?> type : of(beanClass)) {
            if (type == method.getDeclaringClass()) {
                break;
            }
            for (Method other : type.getDeclaredMethods()) {
                if (other.getName().equals(method.getName())
                        && Arrays.equals(other.getParameterTypes(), method.getParameterTypes())) {
                    return other;
                }
            }
        }
        return method;
    }
}
