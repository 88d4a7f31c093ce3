package io.github.cuckooguard.demo.scenarios;

import static io.github.cuckooguard.demo.scenarios.Snapshot.hex;

import io.github.cuckooguard.demo.scenarios.Scene.Panel;
import io.github.cuckooguard.demo.scenarios.Scene.Step;
import io.github.cuckooguard.demo.scenarios.TinyFilter.Address;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Plays the scenes. Each looks for keys that bring about its case and then reports what the filter did, so none depends
 * on the hash function.
 */
final class Scenes {
    private static final int BUCKETS = 8;
    private static final long SEED = 0x2545_f491_4f6c_dd1dL;
    private static final int SEEDS_TO_TRY = 100;
    private static final long SEED_AFTER_ROTATION = Long.reverse(SEED);
    private static final int FEW_KEYS = 14;
    private static final int TOO_MANY_KEYS = 40;
    private static final long FIRST_NEW_KEY = 100;

    /** The table holds the keys from 1 to {@code keys}, and {@code key} is about to be written. */
    private record Insert(long seed, int keys, long key) {
        boolean has(BiPredicate<Snapshot, Snapshot> effect) {
            TinyFilter filter = filled(seed, keys);
            Snapshot before = filter.snapshot();
            // With a slot for each key, a reader can count them.
            if (before.slots().stream().filter(slot -> before.at(slot) != 0).count() != keys || !isNew(filter, key)) {
                return false;
            }
            filter.write(key);
            return effect.test(before, filter.snapshot());
        }
    }

    private Scenes() {}

    static List<Scene> all() {
        return List.of(lookup(), freeSlot(), relocation(), overflow(), deletion(), refusal(), rotation());
    }

    private static Scene lookup() {
        TinyFilter filter = filled(SEED, FEW_KEYS);
        long present = first(1, key -> key <= FEW_KEYS && filter.address(key).hasTwoBuckets());
        long absent = first(FIRST_NEW_KEY, key -> isNew(filter, key));
        return new Scene(
                "lookup",
                "A lookup reads two buckets",
                List.of(
                        new Step(
                                address(filter, present) + " One of them holds it, so the key might exist. "
                                        + answer(filter, present),
                                Panel.of(filter, present)),
                        new Step(
                                address(filter, absent)
                                        + " Neither holds it, and the overflow set is empty, so the key cannot exist. "
                                        + answer(filter, absent),
                                Panel.of(filter, absent))));
    }

    private static Scene freeSlot() {
        Insert insert = findInsert((before, after) -> after.changedSince(before).size() == 1);
        return insertion(
                "free-slot",
                "An insert takes a free slot",
                insert,
                "There is room.",
                "The fingerprint goes into a free slot, and nothing else changes.");
    }

    private static Scene relocation() {
        Insert insert = findInsert((before, after) -> after.movesSince(before).size() == 2);
        return insertion(
                "relocation",
                "An insert moves others aside",
                insert,
                "Both are full. A bounded search finds the nearest free slot before anything moves.",
                "The new fingerprint takes the slot that was freed.");
    }

    private static Scene overflow() {
        Insert insert = findInsert((before, after) -> !after.overflow().isEmpty());
        return insertion(
                "overflow",
                "A failed insert loses nothing",
                insert,
                "Both are full, and the search finds no path to a free slot.",
                "No fingerprint has moved. The key goes to the overflow set, which lookups also read.");
    }

    private static Scene insertion(String name, String title, Insert insert, String situation, String outcome) {
        TinyFilter filter = filled(insert.seed(), insert.keys());
        long key = insert.key();
        Panel before = Panel.of(filter, key);
        filter.write(key);
        Panel after = Panel.of(filter, key).since(before.filter());
        String moves = after.moves().stream()
                .map(move -> "Fingerprint " + hex(move.fingerprint()) + " moves from bucket "
                        + move.from().bucket() + " to bucket " + move.to().bucket() + ". ")
                .collect(Collectors.joining());
        return new Scene(
                name,
                title,
                List.of(
                        new Step(address(filter, key) + " " + situation, before),
                        new Step(
                                moves + outcome + " " + answer(filter, key) + " " + census(filter, insert.keys()),
                                after)));
    }

    private static Scene deletion() {
        TinyFilter filter = filled(SEED, FEW_KEYS);
        long key = first(FIRST_NEW_KEY, k -> isNew(filter, k));
        filter.write(key);
        Panel before = Panel.of(filter, key);
        boolean freed = filter.confirmAbsent(key);
        return new Scene(
                "deletion",
                "A delete needs exact knowledge",
                List.of(
                        new Step(
                                address(filter, key)
                                        + " Its write stored that fingerprint, and no other key has shared it, so the key"
                                        + " is on record as its owner.",
                                before),
                        new Step(
                                "The row is deleted, and the source confirms it. " + removal(freed) + " "
                                        + answer(filter, key) + " " + census(filter, FEW_KEYS),
                                Panel.of(filter, key).since(before.filter()))));
    }

    private static Scene refusal() {
        TinyFilter filter = filled(SEED, FEW_KEYS);
        long real = first(1, key -> key <= FEW_KEYS && filter.address(key).hasTwoBuckets());
        long twin = first(FIRST_NEW_KEY, key -> filter.address(key).collidesWith(filter.address(real)));
        Step before = new Step(
                address(filter, real) + " Key " + twin
                        + " does not exist, but has the same fingerprint and buckets: a false" + " positive. "
                        + answer(filter, twin) + " To delete it on that \"maybe\" would deny key " + real + ".",
                Panel.of(filter, twin));
        boolean freed = filter.confirmAbsent(twin);
        return new Scene(
                "refusal",
                "No delete on a \"maybe\"",
                List.of(
                        before,
                        new Step(
                                "A caller says that key " + twin
                                        + " was deleted, and the source confirms that it is absent. " + removal(freed)
                                        + " " + answer(filter, twin) + " " + answer(filter, real),
                                Panel.of(filter, twin))));
    }

    private static Scene rotation() {
        List<Long> rows =
                new ArrayList<>(LongStream.rangeClosed(1, FEW_KEYS).boxed().toList());
        TinyFilter serving = new TinyFilter(BUCKETS / 2, SEED);
        rows.forEach(serving::scan);
        TinyFilter building = new TinyFilter(BUCKETS, SEED_AFTER_ROTATION);
        List<Step> steps = new ArrayList<>();

        int half = rows.size() / 2;
        rows.subList(0, half).forEach(building::scan);
        steps.add(new Step(
                "The table is nearly full, so a scan of the source fills a larger one with a new seed. It has read "
                        + half + " of " + rows.size() + " keys. Lookups still read the old table.",
                Panel.of(serving).labelled("serving"),
                Panel.of(building).labelled("building")));

        long written = first(FIRST_NEW_KEY, key -> isNew(serving, key) && isNew(building, key));
        serving.write(written);
        building.write(written);
        steps.add(new Step(
                "Key " + written
                        + " is written meanwhile. The scan may never see it, so it goes into both generations. "
                        + answer(serving, written),
                Panel.of(serving, written).labelled("serving"),
                Panel.of(building, written).labelled("building")));

        rows.subList(half, rows.size()).forEach(building::scan);
        rows.add(written);
        steps.add(new Step(
                "The scan is complete, and the new generation takes over in one step. " + answer(building, written)
                        + " " + census(building, rows, "keys"),
                Panel.of(serving).labelled("discarded"),
                Panel.of(building, written).labelled("serving")));
        return new Scene("rotation", "A rebuild rotates the generations", steps);
    }

    private static TinyFilter filled(long seed, int keys) {
        TinyFilter filter = new TinyFilter(BUCKETS, seed);
        LongStream.rangeClosed(1, keys).forEach(filter::write);
        return filter;
    }

    /** The first table, and key for it, whose insert has the wanted effect. */
    private static Insert findInsert(BiPredicate<Snapshot, Snapshot> wanted) {
        return LongStream.range(1, SEEDS_TO_TRY)
                .boxed()
                .flatMap(attempt -> insertsWith(attempt * SEED))
                .filter(insert -> insert.has(wanted))
                .findFirst()
                .orElseThrow();
    }

    private static Stream<Insert> insertsWith(long seed) {
        return IntStream.range(FEW_KEYS, TOO_MANY_KEYS)
                .boxed()
                .flatMap(keys -> LongStream.range(FIRST_NEW_KEY, 2 * FIRST_NEW_KEY)
                        .mapToObj(key -> new Insert(seed, keys, key)));
    }

    private static boolean isNew(TinyFilter filter, long key) {
        return filter.address(key).hasTwoBuckets() && !filter.admits(key);
    }

    private static long first(long from, LongPredicate wanted) {
        return LongStream.range(from, 1_000_000).filter(wanted).findFirst().orElseThrow();
    }

    private static String address(TinyFilter filter, long key) {
        Address address = filter.address(key);
        return "Key " + key + " has the fingerprint " + hex(address.fingerprint()) + " and the buckets "
                + address.first() + " and " + address.second() + ".";
    }

    private static String answer(TinyFilter filter, long key) {
        return "Key " + key + (filter.admits(key) ? " is admitted." : " is denied.");
    }

    private static String removal(boolean freed) {
        return freed
                ? "The key owns the fingerprint, so the slot is emptied."
                : "The key does not own the fingerprint, so that stays, and the key itself is noted as absent.";
    }

    private static String census(TinyFilter filter, int keys) {
        return census(filter, LongStream.rangeClosed(1, keys).boxed().toList(), "other keys");
    }

    private static String census(TinyFilter filter, List<Long> keys, String noun) {
        return "Of the " + keys.size() + " " + noun + ", "
                + keys.stream().filter(filter::admits).count() + " are admitted.";
    }
}
