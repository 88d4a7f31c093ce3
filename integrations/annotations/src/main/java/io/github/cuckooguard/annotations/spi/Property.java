package io.github.cuckooguard.annotations.spi;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A path of getters, record components and fields. The empty path is the object itself. */
final class Property {
    private static final MethodType READER = MethodType.methodType(Object.class, Object.class);

    private final MethodHandle[] steps;
    private final ResolvedType type;

    Property(ResolvedType owner, String path) {
        List<MethodHandle> readers = new ArrayList<>();
        ResolvedType current = owner;
        for (String name : path.isEmpty() ? new String[0] : path.split("\\.", -1)) {
            Class<?> raw = current.raw();
            // A getter comes first: the fields of a lazy entity's proxy are empty.
            AccessibleObject member = getter(raw, name)
                    .or(() -> field(raw, name))
                    .orElseThrow(() -> new IllegalArgumentException(raw.getTypeName() + " has no getter or field \""
                            + name + "\"; correct the property \"" + path + "\""));
            readers.add(reader(member).asType(READER));
            current = current.member(
                    member instanceof Method getter
                            ? getter.getGenericReturnType()
                            : ((Field) member).getGenericType());
        }
        this.steps = readers.toArray(MethodHandle[]::new);
        this.type = current;
    }

    ResolvedType type() {
        return type;
    }

    /** Null if a step is null or throws: an unreadable key is an unknown key, and must not fail the call. */
    @Nullable
    Object read(@Nullable Object owner) {
        Object value = owner;
        try {
            for (int i = 0; i < steps.length && value != null; i++) {
                value = (Object) steps[i].invokeExact(value);
            }
            return value;
        } catch (Error e) {
            throw e;
        } catch (Throwable e) {
            return null;
        }
    }

    private static Optional<AccessibleObject> getter(Class<?> owner, String name) {
        String bean = name.isEmpty() ? "" : "get" + name.substring(0, 1).toUpperCase(Locale.ROOT) + name.substring(1);
        return Stream.concat(
                        Arrays.stream(owner.getMethods()),
                        lineage(owner).flatMap(type -> Arrays.stream(type.getDeclaredMethods())))
                .filter(method ->
                        method.getName().equals(bean) || method.getName().equals(name))
                .filter(method -> method.getParameterCount() == 0 && !method.isBridge())
                .filter(method -> !Modifier.isStatic(method.getModifiers()))
                .map(AccessibleObject.class::cast)
                .findFirst();
    }

    private static Optional<Field> field(Class<?> owner, String name) {
        return lineage(owner)
                .flatMap(type -> Arrays.stream(type.getDeclaredFields()))
                .filter(field -> field.getName().equals(name) && !Modifier.isStatic(field.getModifiers()))
                .findFirst();
    }

    private static Stream<Class<?>> lineage(Class<?> owner) {
        return Stream.<Class<?>>iterate(owner, type -> type != null, Class::getSuperclass);
    }

    private static MethodHandle reader(AccessibleObject member) {
        member.trySetAccessible();
        try {
            return member instanceof Method getter
                    ? MethodHandles.lookup().unreflect(getter)
                    : MethodHandles.lookup().unreflectGetter((Field) member);
        } catch (IllegalAccessException e) {
            throw new IllegalArgumentException(
                    "cannot read " + member + "; open its package to io.github.cuckooguard.annotations", e);
        }
    }
}
