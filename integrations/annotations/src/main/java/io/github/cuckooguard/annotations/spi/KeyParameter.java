package io.github.cuckooguard.annotations.spi;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.annotations.GuardKey;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The parameter that carries a guard's keys. */
record KeyParameter(int index, Class<?> type, Keys keys) {
    static KeyParameter of(Signature signature, String guardName, KeyGuard<?> guard, String property) {
        int index = indexIn(signature.method().getParameters(), guardName);
        return new KeyParameter(
                index,
                signature.parameter(index).raw(),
                Keys.in(signature.parameter(index), property, guard.keyType().keyClass()));
    }

    /** The argument's elements. An iterable that might not bear a second reading is replaced by them. */
    List<@Nullable Object> elementsIn(Invocation call) {
        Object argument = call.argument(index);
        List<@Nullable Object> elements = keys.elements(argument);
        if (type == Iterable.class && argument != null && !(argument instanceof Collection)) {
            call.setArgument(index, new ArrayList<>(elements));
        }
        return elements;
    }

    // Never chosen by type: in save(Product product, long userId) that would declare the wrong key.
    private static int indexIn(Parameter[] parameters, String guardName) {
        if (parameters.length == 0) {
            throw new IllegalArgumentException(
                    "it has no parameter to take the key from; add one, or for a generated id set fromResult = true");
        }
        int[] marked = IntStream.range(0, parameters.length)
                .filter(i -> parameters.length == 1 || isKeyOf(guardName, parameters[i]))
                .toArray();
        if (marked.length != 1) {
            throw new IllegalArgumentException("exactly one parameter must be marked @GuardKey for the guard \""
                    + guardName + "\", but " + marked.length + " are");
        }
        return marked[0];
    }

    private static boolean isKeyOf(String guardName, Parameter parameter) {
        GuardKey mark = parameter.getAnnotation(GuardKey.class);
        return mark != null
                && (mark.value().length == 0 || List.of(mark.value()).contains(guardName));
    }
}
