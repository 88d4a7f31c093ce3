package io.github.cuckooguard.annotations.spi;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.BaseStream;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The value that stands for "no such key" in one result type. */
final class Absence {
    private static final Map<Class<?>, Supplier<?>> EMPTY = new HashMap<>();

    /** Types with an "absent" of their own. Null in its place breaks the caller, or is sent as a success. */
    private static final Set<String> NEVER_NULL = Set.of(
            "org.springframework.http.HttpEntity",
            "jakarta.ws.rs.core.Response",
            "org.jboss.resteasy.reactive.RestResponse",
            "com.google.common.base.Optional",
            "scala.Option");

    static {
        empty(() -> false, boolean.class, Boolean.class);
        empty(Optional::empty, Optional.class);
        empty(OptionalInt::empty, OptionalInt.class);
        empty(OptionalLong::empty, OptionalLong.class);
        empty(OptionalDouble::empty, OptionalDouble.class);
        // New and mutable each time, since a caller may add to what its repository returned.
        empty(ArrayList::new, Iterable.class, Collection.class, List.class, ArrayList.class);
        empty(LinkedHashSet::new, Set.class, HashSet.class, LinkedHashSet.class);
        empty(TreeSet::new, SortedSet.class, NavigableSet.class, TreeSet.class);
        empty(LinkedHashMap::new, Map.class, HashMap.class, LinkedHashMap.class);
        empty(TreeMap::new, SortedMap.class, NavigableMap.class, TreeMap.class);
        empty(Collections::emptyIterator, Iterator.class);
        empty(Stream::empty, Stream.class);
        empty(IntStream::empty, IntStream.class);
        empty(LongStream::empty, LongStream.class);
        empty(DoubleStream::empty, DoubleStream.class);
    }

    private final @Nullable Supplier<?> empty;
    private final boolean lazy;

    Absence(Class<?> type) {
        // A byte[] or char[] is one value, such as an image, and not a list of rows.
        boolean rows = type.isArray() && type != byte[].class && type != char[].class;
        this.empty = rows ? () -> Array.newInstance(type.getComponentType(), 0) : EMPTY.get(type);
        this.lazy = isAny(type, BaseStream.class, Iterator.class);
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            if (NEVER_NULL.contains(each.getName())) {
                throw new IllegalArgumentException("a denial would return null in place of a " + type.getSimpleName()
                        + "; set orThrow, or move the annotation to the method that loads the row");
            }
        }
        if (empty == null && (type.isPrimitive() || isAny(type, Void.class, Iterable.class, Map.class))) {
            throw new IllegalArgumentException("the guard knows no " + type.getTypeName()
                    + " that means \"absent\"; return an Optional, List, Set or Map, or set orThrow");
        }
    }

    @Nullable
    Object value() {
        return empty == null ? null : empty.get();
    }

    /** False for a stream or iterator, which cannot be looked into without using it up. */
    boolean canTell() {
        return !lazy;
    }

    boolean matches(@Nullable Object result) {
        if (result == null || empty == null) {
            return result == null;
        }
        if (result instanceof Optional<?> optional) {
            return optional.isEmpty();
        }
        if (result instanceof Boolean found) {
            return !found;
        }
        if (result instanceof Collection<?> rows) {
            return rows.isEmpty();
        }
        return result.getClass().isArray()
                ? Array.getLength(result) == 0
                : empty.get().equals(result);
    }

    static boolean isAny(Class<?> type, Class<?>... supertypes) {
        return Stream.of(supertypes).anyMatch(supertype -> supertype.isAssignableFrom(type));
    }

    private static void empty(Supplier<?> value, Class<?>... types) {
        for (Class<?> type : types) {
            EMPTY.put(type, value);
        }
    }
}
