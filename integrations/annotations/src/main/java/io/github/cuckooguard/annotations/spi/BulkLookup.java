package io.github.cuckooguard.annotations.spi;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.annotations.GuardedLookup;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.BaseStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A lookup of many keys: the method is given those that may exist, and is not called if none does. */
final class BulkLookup extends GuardedMethod {
    private final KeyGuard<Object> guard;
    private final KeyParameter parameter;
    private final Keys keys;
    private final Class<?> container;
    private final boolean async;
    private final Transactions transactions;
    private final Absence absence;
    private final @Nullable Keys resultKeys;

    BulkLookup(
            Signature signature,
            GuardedLookup lookup,
            KeyGuard<Object> guard,
            KeyParameter parameter,
            Transactions transactions) {
        this.guard = guard;
        this.parameter = parameter;
        this.keys = parameter.keys();
        this.container = parameter.type();
        this.async = signature.isAsync();
        this.transactions = transactions;
        if (!container.isArray()
                && !container.isAssignableFrom(ArrayList.class)
                && !container.isAssignableFrom(LinkedHashSet.class)
                && !(container.isAssignableFrom(TreeSet.class) && SortedSet.class.isAssignableFrom(container))) {
            throw new IllegalArgumentException("the guard cannot narrow a " + container.getTypeName()
                    + "; take a Collection, List, Set, Iterable or array");
        }
        ResolvedType result = signature.result();
        if (lookup.orThrow() != Throwable.class || !leavesOutAbsentKeys(result)) {
            throw new IllegalArgumentException("a lookup of many keys must leave absent keys out of its result;"
                    + " return a collection, map, array or stream of what was found, and do not set orThrow");
        }
        this.absence = new Absence(result.raw());
        Class<?> keyClass = guard.keyType().keyClass();
        if (!lookup.resultProperty().isEmpty()) {
            this.resultKeys = Keys.in(result, lookup.resultProperty(), keyClass);
        } else {
            this.resultKeys = result.is(Map.class) ? Keys.ifIn(result, "", keyClass) : null;
        }
    }

    /** A result of flags or optionals has an item for each key asked, which narrowing would drop or shift. */
    private static boolean leavesOutAbsentKeys(ResolvedType result) {
        ResolvedType item;
        if (result.raw().isArray()) {
            item = result.component();
        } else if (result.is(Map.class)) {
            item = result.member(Map.class.getTypeParameters()[1]);
        } else {
            Optional<Class<?>> holder = Stream.<Class<?>>of(Iterable.class, Iterator.class, BaseStream.class)
                    .filter(result::is)
                    .findFirst();
            if (holder.isEmpty()) {
                return false;
            }
            item = result.argumentOf(holder.get());
        }
        return !item.is(Boolean.class) && !item.is(Optional.class);
    }

    @Override
    public @Nullable Object invoke(Invocation call) throws Throwable {
        List<@Nullable Object> elements = parameter.elementsIn(call);
        // Each key is read once: a getter may return a new array or object each time, equal to no other.
        List<@Nullable Object> keyOfEach = new ArrayList<>(elements.size());
        List<Object> asked = new ArrayList<>(elements.size());
        for (Object element : elements) {
            Object key = keys.keyOf(element);
            keyOfEach.add(key);
            if (key != null) {
                asked.add(key);
            }
        }
        if (!async) {
            return load(call, elements, keyOfEach, asked.size(), guard.candidates(asked));
        }
        return Stages.after(
                guard.candidatesAsync(asked),
                call,
                transactions,
                admitted -> load(call, elements, keyOfEach, asked.size(), admitted));
    }

    private @Nullable Object load(
            Invocation call,
            List<@Nullable Object> elements,
            List<@Nullable Object> keyOfEach,
            int asked,
            List<Object> admitted)
            throws Throwable {
        if (admitted.size() < asked) {
            List<@Nullable Object> kept = keep(elements, keyOfEach, admitted);
            if (kept.isEmpty()) {
                return async ? CompletableFuture.completedFuture(absence.value()) : absence.value();
            }
            call.setArgument(parameter.index(), containerOf(kept, call.argument(parameter.index())));
        }
        Object result = call.proceed();
        if (async) {
            return Stages.observe(result, (value, failure) -> record(admitted, value));
        }
        record(admitted, result);
        return result;
    }

    private static List<@Nullable Object> keep(
            List<@Nullable Object> elements, List<@Nullable Object> keyOfEach, List<Object> admitted) {
        Set<Object> wanted = new HashSet<>(admitted);
        List<@Nullable Object> kept = new ArrayList<>();
        for (int i = 0; i < elements.size(); i++) {
            Object key = keyOfEach.get(i);
            if (key == null || wanted.contains(key)) {
                kept.add(elements.get(i));
            }
        }
        return kept;
    }

    @SuppressWarnings("unchecked") // The comparator gets only elements of the set it came from.
    private Object containerOf(List<@Nullable Object> kept, @Nullable Object original) {
        if (container.isArray()) {
            Object array = Array.newInstance(container.getComponentType(), kept.size());
            for (int i = 0; i < kept.size(); i++) {
                Array.set(array, i, kept.get(i));
            }
            return array;
        }
        if (original instanceof SortedSet<?> sorted && container.isAssignableFrom(TreeSet.class)) {
            Set<Object> narrowed = new TreeSet<>(((SortedSet<Object>) sorted).comparator());
            narrowed.addAll(kept);
            return narrowed;
        }
        return container.isInstance(kept) ? kept : new LinkedHashSet<>(kept);
    }

    private void record(List<Object> admitted, @Nullable Object result) {
        if (result == null) {
            return;
        }
        if (absence.matches(result)) {
            admitted.forEach(key -> guard.recordLoad(key, false));
        } else if (resultKeys != null && resultKeys.canReread(result)) {
            Set<Object> found = new HashSet<>(resultKeys.keysOf(resultKeys.elements(result)));
            admitted.forEach(key -> guard.recordLoad(key, found.contains(key)));
        }
    }
}
