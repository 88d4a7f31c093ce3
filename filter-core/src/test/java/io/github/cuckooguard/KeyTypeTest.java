package io.github.cuckooguard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.ref.WeakReference;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Stack;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class KeyTypeTest {
    record Line(long order, String sku) {}

    record Case<K>(KeyType<K> type, IntFunction<K> key) {}

    private static final KeyType<Line> LINES = KeyType.composite(Line.class)
            .longPart(Line::order)
            .part(Line::sku, KeyType.strings())
            .build();
    private static final KeyType<String> ANY_CASE =
            KeyType.normalized(String.class, KeyType.strings(), text -> text.toLowerCase(Locale.ROOT));

    static Stream<Case<?>> types() {
        return Stream.of(
                new Case<>(KeyType.longs(), i -> (long) i << 40),
                new Case<>(KeyType.ints(), i -> -i),
                new Case<>(KeyType.strings(), i -> "é".repeat(i % 40) + i),
                new Case<>(KeyType.uuids(), i -> new UUID(i % 7, i / 7)),
                new Case<>(LINES, i -> new Line(i % 100, i < 100 ? null : "sku" + i / 100)),
                new Case<>(ANY_CASE, i -> "User" + i));
    }

    @ParameterizedTest
    @MethodSource("types")
    <K> void admitsWhatExistsAndDeniesTheRest(Case<K> given) {
        Rig<K> rig = new Rig<>(given.type());
        IntStream.range(0, 5000).mapToObj(given.key()).forEach(rig.source.rows::add);
        rig.start();
        IntStream.range(5000, 5200).mapToObj(given.key()).forEach(rig::insert);
        rig.delete(given.key().apply(0));
        rig.delete(given.key().apply(5199));

        List<K> asked = IntStream.range(0, 100_000).mapToObj(given.key()).toList();
        List<K> admitted = rig.guard.candidates(asked);
        assertThat(admitted)
                .isEqualTo(asked.stream().filter(rig.guard::mightExist).toList());
        assertThat(admitted.subList(0, 5198)).isEqualTo(asked.subList(1, 5199));
        assertThat(admitted).doesNotContain(asked.get(5199)).hasSizeLessThan(5198 + 30);
    }

    @Test
    @SuppressWarnings({"unchecked", "rawtypes"})
    void equalNumbersAreOneKeyAndOtherClassesAreAdmitted() {
        Rig<Long> rig = Rig.longs();
        rig.source.rows.add(-1L);
        KeyGuard raw = rig.start().guard;
        List<Object> admitted = List.of(-1, (short) -1, (byte) -1, 5.0, -0.0, "5", new BigDecimal("5.00"));
        assertThat(raw.candidates(admitted)).isEqualTo(admitted);
        assertThat(admitted).allMatch(raw::mightExist);
        assertThat(raw.mightExist((Object) 5)).isFalse();
    }

    @Test
    void aLongIsNotMistakenForTheIntThatItWrapsTo() {
        Rig<Integer> rig = new Rig<>(KeyType.ints());
        rig.source.rows.add(1);
        rig.start(settings -> settings.audit(true));
        assertThat(rig.guard.candidates(new long[] {1, 2, (1L << 32) + 1})).containsExactly(1);
        rig.runSeconds(3);
        assertThat(rig.source.asked).containsExactly(2);
    }

    @Test
    void unboxedLookupsGoThroughANormaliser() {
        Rig<Long> rig = new Rig<>(KeyType.normalized(Long.class, KeyType.longs(), Math::abs));
        rig.source.rows.add(5L);
        assertThat(rig.start().guard.candidates(new long[] {-5, 6})).containsExactly(-5);
        assertThat(rig.guard.mightExist(-5)).isTrue();
    }

    @Test
    void decimalsOfOneValueCanBeOneKey() {
        Rig<BigDecimal> rig = new Rig<>(KeyType.normalized(
                BigDecimal.class, KeyType.strings(), n -> n.stripTrailingZeros().toString()));
        rig.source.rows.add(new BigDecimal("1.0"));
        rig.start().assertAdmits(new BigDecimal("1.00"));
        rig.assertDenies(new BigDecimal("1.01"));
    }

    @Test
    void aFoldThatMergesMoreThanTheSourceNeverLetsOneKeyDeleteAnother() {
        Rig<String> rig = new Rig<>(ANY_CASE).start();
        rig.insert("alice");
        rig.assertAdmits("ALICE");
        rig.report("ALICE");
        rig.assertAdmits("alice");
        rig.insert("Alice");
        rig.assertAdmits("ALICE");
        rig.delete("alice");
        rig.assertAdmits("Alice");
    }

    @Test
    void aKeyWithNoNormalFormIsAdmittedAndFailsAScan() {
        Rig<String> rig = new Rig<>(
                KeyType.normalized(String.class, KeyType.longs(), text -> text.isEmpty() ? null : Long.valueOf(text)));
        rig.start().assertAdmits("");
        rig.assertAdmits("seven");
        rig.assertDenies("7");
        rig.source.rows.add("seven");
        assertThat(rig.tryRebuild()).isCompletedExceptionally();
        assertThat(rig.guard.stats().lastFailure()).contains("normal form").doesNotContain("seven");
    }

    @Test
    void keysThatAllHashAlikeAreAllAdmitted() {
        Rig<String> rig = new Rig<>(KeyType.normalized(String.class, KeyType.longs(), key -> 7L)).start();
        List.of("a", "b", "c").forEach(rig::insert);
        rig.delete("a");
        rig.delete("c");
        rig.assertAdmits("b");
        rig.rebuild();
        rig.assertAdmits("b");
    }

    @Test
    void keysNeedNotComeInACollection() {
        Rig<Long> rig = Rig.withRows(3).start();
        Iterable<Long> keys = () -> List.of(2L, -1L, 0L).iterator();
        assertThat(rig.guard.candidates(keys)).containsExactly(2L, 0L);
    }

    @Test
    void eachTextKeyOfARolledBackWriteIsAskedAbout() {
        Rig<String> rig = new Rig<>(KeyType.strings()).start();
        rig.guard.beginWriteAll(List.of("a", "b", "c")).rolledBack();
        rig.source.rows.add("b");
        rig.tick();
        assertThat(rig.source.asked).containsExactly("a", "b", "c");
        assertThat(rig.guard.candidates(List.of("a", "b", "c"))).containsExactly("b");
    }

    @Test
    void textKeysAreAudited() {
        Rig<String> rig = new Rig<>(KeyType.strings()).start(settings -> settings.audit(true));
        rig.source.rows.add("a");
        rig.assertDenies("a");
        rig.runSeconds(3);
        rig.assertAdmits("a");
    }

    @Test
    void partsDoNotRunTogether() {
        Rig<String[]> rig = new Rig<>(KeyType.composite(String[].class)
                .part(key -> key[0], KeyType.strings())
                .part(key -> key[1], KeyType.strings())
                .build());
        rig.start().insert(new String[] {"ab", "c"});
        rig.assertAdmits(new String[] {"ab", "c"});
        rig.assertDenies(new String[] {"a", "bc"});
        rig.assertDenies(new String[] {"c", "ab"});
        assertThatThrownBy(() -> KeyType.composite(Line.class).build()).hasMessageContaining("part(");
    }

    @Test
    void anArrayThatChangesAfterTheHintIsAskedAboutAsItWas() {
        Rig<byte[]> rig = new Rig<>(KeyType.bytes()).start();
        byte[] key = {1};
        rig.guard.beginWrite(key).committed();
        rig.guard.deleted(key);
        key[0] = 2;
        rig.tick();
        assertThat(rig.source.asked).containsExactly(new byte[] {1});
        rig.assertDenies(new byte[] {1});
    }

    @Test
    @SuppressWarnings("UnnecessaryStringBuilder") // It is the mutable key.
    void aMutableKeyIsConfirmedOnlyThroughItsCopy() {
        KeyType<StringBuilder> mutable = KeyType.normalized(StringBuilder.class, KeyType.strings(), Object::toString);
        List<String> asked = new ArrayList<>();
        for (var type : List.of(mutable, mutable.copiedBy(StringBuilder::new))) {
            Rig<StringBuilder> rig = new Rig<>(type).start();
            StringBuilder key = new StringBuilder("a");
            rig.insert(key);
            rig.guard.deleted(key);
            key.append("b");
            rig.tick();
            asked.add(rig.source.asked.toString());
        }
        assertThat(asked).containsExactly("[]", "[a]");
    }

    @Test
    void aMutableClassIsKnownForOneWhenFirstSeen() {
        // A new loader gives a new class, on which no verdict is cached.
        ClassLoader loader = new ClassLoader() {};
        assertThat(Immutables.isImmutable(
                        Proxy.newProxyInstance(loader, new Class<?>[0], (proxy, method, arguments) -> null)))
                .isFalse();
    }

    @Test
    void regularPairsHaveDigestsOfTheirOwn() {
        KeyType<UUID> halves = KeyType.composite(UUID.class)
                .longPart(UUID::getMostSignificantBits)
                .longPart(UUID::getLeastSignificantBits)
                .build();
        for (KeyType<UUID> type : List.of(KeyType.uuids(), halves)) {
            Keys<UUID> keys = new Keys<>(type, 0x1234_5678_9abc_def1L);
            assertThat(LongStream.range(0, 1 << 16)
                            .map(i -> keys.digest(new UUID(i >> 8, i & 0xff)))
                            .distinct()
                            .count())
                    .isEqualTo(1 << 16);
        }
    }

    @Test
    void theOrderOfPartsCountsInANestedKey() {
        record Inner(long to, long day) {}
        record Transfer(long from, Inner rest) {}
        KeyType<Inner> inner = KeyType.composite(Inner.class)
                .longPart(Inner::to)
                .longPart(Inner::day)
                .build();
        KeyType<Transfer> type = KeyType.composite(Transfer.class)
                .longPart(Transfer::from)
                .part(Transfer::rest, inner)
                .build();
        Rig<Transfer> rig = new Rig<>(type).start();
        rig.insert(new Transfer(1, new Inner(2, 7)));
        rig.assertAdmits(new Transfer(1, new Inner(2, 7)));
        rig.assertDenies(new Transfer(2, new Inner(1, 7)));
    }

    @Test
    void onlyKeysThatCannotChangeAreKept() {
        record Dated(UUID id, LocalDate day, Thread.State state, Long count, Line line) {}
        record Listed(List<String> parts) {}
        record Open(Number count) {}
        record Chain(Chain next) {}
        record Holding(StringBuilder text) {}
        assertThat(List.of(Dated.class, String.class)).allMatch(Immutables::hasFixedState);
        assertThat(List.of(
                        Listed.class,
                        Open.class,
                        Chain.class,
                        Holding.class,
                        BitSet.class,
                        int[].class,
                        AtomicLong.class,
                        Stack.class))
                .noneMatch(Immutables::hasFixedState);
    }

    @Test
    @Tag("large")
    void aHugeKeyIsGuardedAndNotRetained() {
        Rig<String> rig = new Rig<>(KeyType.strings()).start(settings -> settings.audit(true));
        String key = "x".repeat(100_000_000);
        rig.assertDenies(key);
        KeyWrite<String> open = rig.guard.beginWrite(key);
        rig.assertAdmits(key);
        rig.guard.deleted(key);
        rig.guard.recordLoad(key, false);
        rig.guard.recordLoad(key, false);
        WeakReference<String> reference = new WeakReference<>(key);
        key = null;
        System.gc();
        assertThat(reference.refersTo(null)).isTrue();
        open.close();
    }
}
