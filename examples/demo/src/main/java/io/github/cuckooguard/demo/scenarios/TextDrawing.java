package io.github.cuckooguard.demo.scenarios;

import io.github.cuckooguard.demo.scenarios.Scene.Panel;
import io.github.cuckooguard.demo.scenarios.Scene.Step;
import io.github.cuckooguard.demo.scenarios.Snapshot.Slot;
import java.util.ArrayList;
import java.util.List;

/** Draws a scene for a terminal, in ASCII. */
final class TextDrawing {
    static final String LEGEND = """
            Each column is a bucket of four slots; ".." is an empty slot.
            <3> marks a bucket of the key, and [7f] a slot that matches or has changed.
            """;

    private static final int WIDTH = 76;
    private static final int PANEL_WIDTH = 36;

    private TextDrawing() {}

    static String of(int number, Scene scene) {
        String title = number + ". " + scene.title();
        StringBuilder text = new StringBuilder("\n" + title + "\n" + "=".repeat(title.length()) + "\n");
        for (Step step : scene.steps()) {
            text.append('\n').append(String.join("\n", step.lines(WIDTH))).append("\n\n");
            List<List<String>> panels =
                    step.panels().stream().map(TextDrawing::rows).toList();
            for (int row = 0; row < panels.get(0).size(); row++) {
                StringBuilder line = new StringBuilder("   ");
                for (List<String> panel : panels) {
                    line.append(("%-" + PANEL_WIDTH + "s ").formatted(panel.get(row)));
                }
                text.append(line.toString().stripTrailing()).append('\n');
            }
        }
        return text.toString();
    }

    private static List<String> rows(Panel panel) {
        Snapshot filter = panel.filter();
        List<String> rows = new ArrayList<>();
        if (!panel.label().isEmpty()) {
            rows.add(" " + panel.label() + ":");
        }
        StringBuilder numbers = new StringBuilder();
        for (int bucket = 0; bucket < filter.buckets().size(); bucket++) {
            numbers.append(panel.buckets().contains(bucket) ? " <" + bucket + ">" : "  " + bucket + " ");
        }
        rows.add(numbers.toString());
        for (int index = 0; index < filter.slotsPerBucket(); index++) {
            StringBuilder row = new StringBuilder();
            for (int bucket = 0; bucket < filter.buckets().size(); bucket++) {
                Slot slot = new Slot(bucket, index);
                String content = filter.at(slot) == 0 ? ".." : Snapshot.hex(filter.at(slot));
                row.append(panel.slots().contains(slot) ? "[" + content + "]" : " " + content + " ");
            }
            rows.add(row.toString());
        }
        filter.exactSets().forEach(set -> rows.add(" " + set));
        return rows;
    }
}
