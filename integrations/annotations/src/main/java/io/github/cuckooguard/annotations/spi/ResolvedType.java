package io.github.cuckooguard.annotations.spi;

import java.lang.invoke.MethodType;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.HashMap;
import java.util.Map;

/** A generic type with the values of its type variables, so that an inherited {@code find(ID)} can be checked. */
record ResolvedType(Type type, Map<Type, ResolvedType> variables) {
    static ResolvedType of(Class<?> type) {
        return new ResolvedType(type, Map.of());
    }

    private static ResolvedType of(Type type, Map<Type, ResolvedType> variables) {
        if (type instanceof TypeVariable<?> variable) {
            ResolvedType value = variables.get(variable);
            return value != null ? value : of(variable.getBounds()[0], variables);
        }
        if (type instanceof WildcardType wildcard) {
            return of(wildcard.getUpperBounds()[0], variables);
        }
        return new ResolvedType(type, variables);
    }

    Class<?> raw() {
        if (type instanceof ParameterizedType parameterized) {
            return (Class<?>) parameterized.getRawType();
        }
        return type instanceof GenericArrayType ? component().raw().arrayType() : (Class<?>) type;
    }

    Class<?> boxed() {
        return MethodType.methodType(raw()).wrap().returnType();
    }

    boolean is(Class<?> supertype) {
        return supertype.isAssignableFrom(boxed());
    }

    ResolvedType component() {
        return type instanceof GenericArrayType array
                ? of(array.getGenericComponentType(), variables)
                : of(raw().getComponentType());
    }

    /** The first type argument that this type gives to one of its supertypes. */
    ResolvedType argumentOf(Class<?> supertype) {
        return member(supertype.getTypeParameters()[0]);
    }

    /** The type that a field, parameter or result has when it is reached through this type. */
    ResolvedType member(Type declared) {
        Map<Type, ResolvedType> all = new HashMap<>();
        collect(all);
        return of(declared, all);
    }

    private void collect(Map<Type, ResolvedType> all) {
        Class<?> raw = raw();
        if (type instanceof ParameterizedType parameterized) {
            Type[] arguments = parameterized.getActualTypeArguments();
            for (int i = 0; i < arguments.length; i++) {
                all.put(raw.getTypeParameters()[i], of(arguments[i], variables));
            }
        }
        Map<Type, ResolvedType> known = Map.copyOf(all);
        if (raw.getGenericSuperclass() != null) {
            of(raw.getGenericSuperclass(), known).collect(all);
        }
        for (Type implemented : raw.getGenericInterfaces()) {
            of(implemented, known).collect(all);
        }
    }
}
