package io.github.cuckooguard.demo.scenarios;

import io.github.cuckooguard.demo.scenarios.Snapshot.Move;
import io.github.cuckooguard.demo.scenarios.Snapshot.Slot;
import io.github.cuckooguard.demo.scenarios.TinyFilter.Address;
import java.util.ArrayList;
import java.util.List;

/**
 * One operation, step by step.
 *
 * @param name the name of its picture
 */
record Scene(String name, String title, List<Step> steps) {
    record Step(String caption, List<Panel> panels) {
        Step(String caption, Panel... panels) {
            this(caption, List.of(panels));
        }

        /** The caption, broken at spaces. */
        List<String> lines(int width) {
            List<String> lines = new ArrayList<>();
            int start = 0;
            while (caption.length() - start > width) {
                int end = caption.lastIndexOf(' ', start + width);
                lines.add(caption.substring(start, end));
                start = end + 1;
            }
            lines.add(caption.substring(start));
            return lines;
        }
    }

    /** One drawing of a filter, with the buckets and slots that the step is about. */
    record Panel(String label, Snapshot filter, List<Integer> buckets, List<Slot> slots, List<Move> moves) {
        static Panel of(TinyFilter filter) {
            return new Panel("", filter.snapshot(), List.of(), List.of(), List.of());
        }

        /** Marks a key's buckets, and the slot that holds its fingerprint. */
        static Panel of(TinyFilter filter, long key) {
            Address address = filter.address(key);
            Snapshot now = filter.snapshot();
            return new Panel("", now, List.of(address.first(), address.second()), now.matching(address), List.of());
        }

        /** Marks the slots that changed instead. */
        Panel since(Snapshot before) {
            return new Panel(label, filter, buckets, filter.changedSince(before), filter.movesSince(before));
        }

        Panel labelled(String newLabel) {
            return new Panel(newLabel, filter, buckets, slots, moves);
        }
    }
}
