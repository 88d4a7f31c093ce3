package io.github.cuckooguard.annotations.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cuckooguard.GuardMode;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.KeyType;
import io.github.cuckooguard.annotations.GuardKey;
import io.github.cuckooguard.annotations.GuardedLookup;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LookupTest {
    record Row(long id) {}

    record Query(Row row) {}

    interface Base<I, T> {
        @GuardedLookup("rows")
        Optional<T> inherited(I id);
    }

    interface Rows extends Base<Long, Row> {
        @GuardedLookup("rows")
        Row plain(Long id);

        @GuardedLookup("rows")
        boolean exists(long id);

        @GuardedLookup("rows")
        Boolean boxed(long id);

        @GuardedLookup("rows")
        OptionalLong price(long id);

        @GuardedLookup("rows")
        List<Row> children(long id);

        @GuardedLookup("rows")
        Stream<Row> stream(long id);

        @GuardedLookup("rows")
        byte[] image(long id);

        @GuardedLookup("rows")
        CompletionStage<Optional<Row>> later(long id);

        @GuardedLookup(value = "rows", orThrow = IOException.class)
        int stock(long id) throws IOException;

        @GuardedLookup(value = "rows", orThrow = IOException.class)
        CompletableFuture<Row> laterOrFail(long id);

        @GuardedLookup(value = "rows", property = "row.id")
        Row matching(long user, @GuardKey Query query);

        @GuardedLookup(value = "rows", resultProperty = "id")
        List<Row> list(List<Long> ids);

        @GuardedLookup("rows")
        Map<Long, Row> set(Set<Long> ids);

        @GuardedLookup("rows")
        Row[] array(long... ids);

        @GuardedLookup("rows")
        Set<Row> iterable(Iterable<? extends Long> ids);

        @GuardedLookup(value = "rows", property = "id")
        CompletionStage<List<Row>> refresh(Collection<Row> rows);
    }

    @AutoClose
    private final Container container = new Container();

    private Object answer;
    private final Rows rows = container.bean(Rows.class, arguments -> answer);

    private Object given() {
        return container.calls.get(container.calls.size() - 1)[0];
    }

    @Test
    void aDeniedKeyGivesTheAbsentValueOfEachTypeWithoutACall() {
        assertThat(rows.plain(9L)).isNull();
        assertThat(rows.inherited(9L)).isEmpty();
        assertThat(rows.exists(9)).isFalse();
        assertThat(rows.boxed(9)).isFalse();
        assertThat(rows.price(9)).isEmpty();
        assertThat(rows.stream(9)).isEmpty();
        assertThat(rows.image(9)).isNull();
        assertThat(rows.later(9)).isCompletedWithValue(Optional.empty());
        assertThat(rows.matching(1, new Query(new Row(9)))).isNull();
        assertThat(container.calls).isEmpty();
    }

    @Test
    void anEmptyListIsTheCallersToChange() {
        rows.children(9).add(new Row(1));
        assertThat(rows.children(9)).isEmpty();
    }

    @Test
    void aDeniedKeyGivesTheChosenExceptionWithoutNamingTheKey() {
        assertThatThrownBy(() -> rows.stock(9)).isInstanceOf(IOException.class).hasMessage("No such key in rows");
        assertThatThrownBy(rows.laterOrFail(9)::join).hasCauseInstanceOf(IOException.class);
        assertThat(container.calls).isEmpty();
    }

    @Test
    void anExistingOrMissingKeyReachesTheMethod() {
        answer = new Row(1);
        assertThat(rows.plain(1L)).isSameAs(answer);
        assertThat(rows.plain(null)).isSameAs(answer);
        assertThat(rows.matching(9, new Query(new Row(1)))).isSameAs(answer);
        assertThat(rows.matching(9, new Query(null))).isSameAs(answer);
    }

    @Test
    void everyWayOfSayingAbsentCountsAsAFalsePositive() {
        assertThat(rows.plain(1L)).isNull();
        answer = false;
        assertThat(rows.exists(1)).isFalse();
        answer = OptionalLong.empty();
        assertThat(rows.price(1)).isEmpty();
        answer = CompletableFuture.completedFuture(Optional.empty());
        assertThat(rows.later(1)).isSameAs(answer);
        Rows throwing = container.bean(Rows.class, arguments -> {
            throw new IOException();
        });
        assertThatThrownBy(() -> throwing.stock(1)).isInstanceOf(IOException.class);
        assertThat(container.guard.stats().falsePositives()).isEqualTo(5);
    }

    @Test
    void aFailureIsNotAnAbsence() {
        Rows failing = container.bean(Rows.class, arguments -> {
            throw new IllegalStateException();
        });
        assertThatThrownBy(() -> failing.stock(1)).isInstanceOf(IllegalStateException.class);
        answer = CompletableFuture.failedFuture(new IllegalStateException());
        assertThat(rows.later(1)).isCompletedExceptionally();
        assertThat(rows.refresh(List.of(new Row(1)))).isCompletedExceptionally();
        assertThat(container.guard.stats().falsePositives()).isZero();
    }

    @Test
    void shadowModeSeesRowsThatItWouldHaveDenied() {
        container.guard.setMode(GuardMode.SHADOW);
        answer = new Row(9);
        assertThat(rows.plain(9L)).isSameAs(answer);
        answer = List.of(new Row(8));
        assertThat(rows.list(List.of(7L, 8L))).isSameAs(answer);
        answer = Map.of(6L, new Row(6));
        assertThat(rows.set(Set.of(5L, 6L))).isSameAs(answer);
        assertThat(container.guard.stats().wrongDenials()).isEqualTo(3);
    }

    @Test
    void collectionsAreNarrowedInOrderKeepingRepeatsAndNulls() {
        rows.list(Arrays.asList(3L, 9L, null, 1L, 3L));
        assertThat(given()).isEqualTo(Arrays.asList(3L, null, 1L, 3L));
        rows.array(9, 2, 1);
        assertThat(given()).isEqualTo(new long[] {2, 1});
        rows.refresh(List.of(new Row(9), new Row(2)));
        assertThat(given()).isEqualTo(List.of(new Row(2)));
        SortedSet<Long> descending = new TreeSet<>(Comparator.reverseOrder());
        descending.addAll(List.of(1L, 2L, 9L));
        rows.set(descending);
        assertThat(given()).hasToString("[2, 1]");
        assertThat(descending).hasSize(3);
    }

    @Test
    void aCollectionWithNothingToDropIsPassedAsItIs() {
        for (List<Long> ids : Arrays.asList(List.of(1L, 2L), List.<Long>of(), null)) {
            rows.list(ids);
            assertThat(given()).isSameAs(ids);
        }
    }

    @Test
    @SuppressWarnings("StreamToIterable")
    void anIterableThatCanBeReadOnceStillReachesTheMethodWhole() {
        rows.iterable(Stream.of(1L, 2L)::iterator);
        assertThat(given()).isEqualTo(List.of(1L, 2L));
    }

    @Test
    void onlyDeniedKeysMakeNoCall() {
        assertThat(rows.list(List.of(8L, 9L))).isEmpty();
        assertThat(rows.set(Set.of(9L))).isEmpty();
        assertThat(rows.array(9)).isEmpty();
        assertThat(rows.refresh(List.of(new Row(9)))).isCompletedWithValue(List.of());
        assertThat(container.calls).isEmpty();
    }

    record Hash(int value) {
        byte[] bytes() {
            return new byte[] {(byte) value};
        }
    }

    interface Blobs {
        @GuardedLookup(value = "blobs", property = "bytes")
        List<Hash> find(List<Hash> hashes);
    }

    @Test
    void narrowingKeepsAKeyWhoseGetterReturnsANewObjectEachTime() throws Throwable {
        var source = KeySource.of(KeyType.bytes(), sink -> sink.accept(new byte[] {1}), key -> key[0] == 1);
        try (var blobs = KeyGuard.builder(source)
                .soleWriter()
                .settlingTime(Duration.ZERO)
                .falsePositiveRate(2e-9)
                .jmx(false)
                .build()) {
            assertThat(blobs.awaitReady(Duration.ofSeconds(30))).isTrue();
            Object found = GuardedMethod.plan(
                            Blobs.class.getMethod("find", List.class), Blobs.class, name -> blobs, Transactions.NONE)
                    .invoke(new Invocation() {
                        private Object hashes = List.of(new Hash(1), new Hash(2));

                        @Override
                        public Object argument(int index) {
                            return hashes;
                        }

                        @Override
                        public void setArgument(int index, Object value) {
                            hashes = value;
                        }

                        @Override
                        public Object proceed() {
                            return hashes;
                        }
                    });
            assertThat(found).isEqualTo(List.of(new Hash(1)));
        }
    }
}
