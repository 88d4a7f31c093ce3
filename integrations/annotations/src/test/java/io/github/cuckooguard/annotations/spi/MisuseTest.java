package io.github.cuckooguard.annotations.spi;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.cuckooguard.annotations.GuardKey;
import io.github.cuckooguard.annotations.GuardedDelete;
import io.github.cuckooguard.annotations.GuardedLookup;
import io.github.cuckooguard.annotations.GuardedWrite;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MisuseTest {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Says {
        String value();
    }

    record Row(long id, String name) {}

    @SuppressWarnings("UnusedMethod") // Only inspected.
    abstract static class Wrong {
        @Says("no guard named \"row\"")
        @GuardedLookup("row")
        abstract Row unknownGuard(long id);

        @Says("keys are java.lang.Long but the key here is int")
        @GuardedLookup("rows")
        abstract Row narrowKey(int id);

        @Says("but the key here is java.lang.String")
        @GuardedDelete("rows")
        abstract void wrongElements(List<String> ids);

        @Says("the property \"name\" is java.lang.String")
        @GuardedWrite(value = "rows", property = "name")
        abstract void wrongProperty(Row row);

        @Says("no getter or field \"key\"")
        @GuardedWrite(value = "rows", property = "key")
        abstract void unknownProperty(Row row);

        @Says("must be marked @GuardKey")
        @GuardedWrite("rows")
        abstract void unmarked(Row row, long userId);

        @Says("but 2 are")
        @GuardedLookup("rows")
        abstract Row markedTwice(@GuardKey long a, @GuardKey long b);

        @Says("fromResult = true")
        @GuardedWrite("rows")
        abstract long noParameter();

        @Says("the key here is void")
        @GuardedWrite(value = "rows", fromResult = true)
        abstract void noResult();

        @Says("knows no int that means \"absent\"")
        @GuardedLookup("rows")
        abstract int primitive(long id);

        @Says("knows no java.util.Queue")
        @GuardedLookup("rows")
        abstract Queue<Row> unknownCollection(long id);

        @Says("throws clause")
        @GuardedLookup(value = "rows", orThrow = IOException.class)
        abstract Row undeclared(long id);

        @Says("constructor that takes a message or nothing")
        @GuardedLookup(value = "rows", orThrow = java.io.UncheckedIOException.class)
        abstract Row noConstructor(long id);

        @Says("must leave absent keys out")
        @GuardedLookup("rows")
        abstract boolean allExist(List<Long> ids);

        @Says("must leave absent keys out")
        @GuardedLookup("rows")
        abstract boolean[] flagsByPosition(long[] ids);

        @Says("must leave absent keys out")
        @GuardedLookup("rows")
        abstract List<Optional<Row>> rowsByPosition(List<Long> ids);

        @Says("must leave absent keys out")
        @GuardedLookup("rows")
        abstract Map<Long, Boolean> flagsByKey(List<Long> ids);

        @Says("cannot narrow a java.util.Queue")
        @GuardedLookup("rows")
        abstract List<Row> unknownContainer(Queue<Long> ids);

        @Says("remove @GuardedLookup")
        @GuardedLookup("rows")
        @GuardedWrite("rows")
        abstract Row findOrCreate(long id);

        @Says("cannot follow a java.util.concurrent.Future")
        @GuardedWrite("rows")
        abstract Future<Void> plainFuture(long id);

        @Says("cannot follow a java.util.concurrent.Flow$Processor")
        @GuardedLookup("rows")
        abstract Flow.Processor<Row, Row> reactive(long id);

        @Says("a private method cannot be intercepted")
        @GuardedWrite("rows")
        @SuppressWarnings("unused")
        private void hidden(long id) {}
    }

    @AutoClose
    private static final Container CONTAINER = new Container();

    static Stream<Method> methods() {
        return Arrays.stream(Wrong.class.getDeclaredMethods()).filter(GuardedMethod::isAnnotated);
    }

    @ParameterizedTest
    @MethodSource("methods")
    void theMessageNamesTheMethodAndTheFault(Method method) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> CONTAINER.plan(method, Wrong.class))
                .withMessageStartingWith(Wrong.class.getName() + "." + method.getName() + "(")
                .withMessageContaining(method.getAnnotation(Says.class).value());
    }
}
