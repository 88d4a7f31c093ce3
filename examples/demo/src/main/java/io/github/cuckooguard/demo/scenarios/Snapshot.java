package io.github.cuckooguard.demo.scenarios;

import io.github.cuckooguard.demo.scenarios.TinyFilter.Address;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * What a filter held at one moment.
 *
 * @param buckets the fingerprints in each bucket; 0 is an empty slot
 */
record Snapshot(List<List<Long>> buckets, List<Long> overflow, List<Long> confirmedAbsent) {
    record Slot(int bucket, int index) {}

    record Move(long fingerprint, Slot from, Slot to) {}

    static String hex(long fingerprint) {
        return String.format(Locale.ROOT, "%02x", fingerprint);
    }

    int slotsPerBucket() {
        return buckets.get(0).size();
    }

    long at(Slot slot) {
        return buckets.get(slot.bucket()).get(slot.index());
    }

    List<Slot> slots() {
        List<Slot> slots = new ArrayList<>();
        for (int bucket = 0; bucket < buckets.size(); bucket++) {
            for (int index = 0; index < slotsPerBucket(); index++) {
                slots.add(new Slot(bucket, index));
            }
        }
        return slots;
    }

    /** The slot that answers for this address, or none. */
    List<Slot> matching(Address address) {
        return slots().stream()
                .filter(slot -> address.includes(slot.bucket()) && at(slot) == address.fingerprint())
                .toList();
    }

    List<Slot> changedSince(Snapshot before) {
        return slots().stream().filter(slot -> at(slot) != before.at(slot)).toList();
    }

    /** The fingerprints that are now in another bucket than before. */
    List<Move> movesSince(Snapshot before) {
        List<Slot> changed = changedSince(before);
        List<Move> moves = new ArrayList<>();
        for (Slot from : changed) {
            for (Slot to : changed) {
                if (before.at(from) != 0 && before.at(from) == at(to)) {
                    moves.add(new Move(at(to), from, to));
                }
            }
        }
        return moves;
    }

    /** A line for each exact set. */
    List<String> exactSets() {
        return List.of("overflow: " + listed(overflow), "confirmed absent: " + listed(confirmedAbsent));
    }

    private static String listed(List<Long> keys) {
        return keys.isEmpty() ? "none" : keys.stream().map(key -> "key " + key).collect(Collectors.joining(", "));
    }
}
