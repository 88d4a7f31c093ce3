package io.github.cuckooguard.jpa;

import io.github.cuckooguard.KeyGuard;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A field or getter marked {@link GuardedAttribute}, with its guard. */
final class KeyAttribute {
    private final AccessibleObject member;
    private final String name;
    private final KeyGuard<Object> guard;

    private KeyAttribute(AccessibleObject member, Function<String, @Nullable KeyGuard<?>> guards) {
        Member declared = (Member) member;
        this.member = member;
        this.name = declared.getDeclaringClass().getName() + "." + declared.getName();
        if (Modifier.isStatic(declared.getModifiers())
                || (member instanceof Method getter && getter.getParameterCount() > 0)) {
            throw misuse("@GuardedAttribute belongs on an instance field, or a method without parameters", null);
        }
        if (!member.trySetAccessible()) {
            throw misuse("it cannot be read; open its package to io.github.cuckooguard.jpa", null);
        }
        this.guard = guardNamed(member.getAnnotation(GuardedAttribute.class).value(), guards);
        Class<?> type = member instanceof Method getter ? getter.getReturnType() : ((Field) member).getType();
        Class<?> boxed = MethodType.methodType(type).wrap().returnType();
        // The id of a generic base class is declared wider than it is, and is checked at each write.
        if (!keyClass().isAssignableFrom(boxed) && !boxed.isAssignableFrom(keyClass())) {
            throw wrongType(type);
        }
    }

    static List<KeyAttribute> allIn(Class<?> entity, Function<String, @Nullable KeyGuard<?>> guards) {
        return marked(entity).map(member -> new KeyAttribute(member, guards)).toList();
    }

    static boolean isIn(Class<?> type) {
        return marked(type).findAny().isPresent();
    }

    boolean isGeneratedId() {
        return member.isAnnotationPresent(Id.class) && member.isAnnotationPresent(GeneratedValue.class);
    }

    KeyGuard<Object> guard() {
        return guard;
    }

    /** The key, or null for a row that has none. Throws rather than let a stored key go undeclared. */
    @Nullable
    Object key(Object entity) {
        Object key;
        try {
            key = member instanceof Method getter ? getter.invoke(entity) : ((Field) member).get(entity);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(name + " failed, so its guard cannot be told the key", e);
        }
        if (key != null && !keyClass().isInstance(key)) {
            throw wrongType(key.getClass());
        }
        return key;
    }

    /** Null also if the getter fails, as one may that builds on an id which is not generated yet. */
    @Nullable
    Object keyIfReady(Object entity) {
        try {
            return key(entity);
        } catch (IllegalStateException e) {
            return null;
        }
    }

    private Class<?> keyClass() {
        return guard.keyType().keyClass();
    }

    @SuppressWarnings("unchecked") // Every key's class is checked against the guard's.
    private KeyGuard<Object> guardNamed(String guardName, Function<String, @Nullable KeyGuard<?>> guards) {
        KeyGuard<?> found;
        try {
            found = guards.apply(guardName);
        } catch (IllegalArgumentException e) {
            throw misuse(String.valueOf(e.getMessage()), e);
        }
        if (found == null) {
            throw misuse("there is no guard named \"" + guardName + "\"", null);
        }
        return (KeyGuard<Object>) found;
    }

    private IllegalArgumentException wrongType(Class<?> type) {
        return misuse(
                "its type is " + type.getTypeName() + " but the keys of the guard \"" + guard.name() + "\" are "
                        + keyClass().getTypeName() + "; use the same type, or mark a method that converts it",
                null);
    }

    private IllegalArgumentException misuse(String problem, @Nullable Throwable cause) {
        return new IllegalArgumentException(name + ": " + problem, cause);
    }

    private static Stream<AccessibleObject> marked(Class<?> entity) {
        return supertypes(entity)
                .distinct()
                .<AccessibleObject>flatMap(type -> Stream.concat(
                        Arrays.stream(type.getDeclaredFields()), Arrays.stream(type.getDeclaredMethods())))
                .filter(member -> member.isAnnotationPresent(GuardedAttribute.class))
                .filter(member -> !((Member) member).isSynthetic());
    }

    private static Stream<Class<?>> supertypes(Class<?> type) {
        Stream<Class<?>> parents =
                Stream.concat(Stream.ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()));
        return Stream.concat(Stream.of(type), parents.flatMap(KeyAttribute::supertypes));
    }
}
