package io.github.cuckooguard.demo.scenarios;

import io.github.cuckooguard.demo.scenarios.Scene.Panel;
import io.github.cuckooguard.demo.scenarios.Scene.Step;
import io.github.cuckooguard.demo.scenarios.Snapshot.Move;
import io.github.cuckooguard.demo.scenarios.Snapshot.Slot;
import java.util.List;
import java.util.Locale;

/** Draws a scene as SVG: a row for each step, with its tables on the left and its caption on the right. */
final class SvgDrawing {
    private static final int WIDTH = 860;
    private static final int MARGIN = 20;
    private static final int TITLE_HEIGHT = 44;
    private static final int STEP_HEIGHT = 196;
    private static final int TABLE_TOP = 34;
    private static final int SLOT_WIDTH = 32;
    private static final int SLOT_HEIGHT = 26;
    private static final int BUCKET_PITCH = 38;
    private static final int LINE_HEIGHT = 20;
    /** Generous, since the reader's browser picks the font. */
    private static final double CHARACTER_WIDTH = 7.8;

    @SuppressWarnings("InlineFormatString") // too long to read inside a call
    private static final String HEAD = """
            <svg xmlns="http://www.w3.org/2000/svg" width="%1$d" height="%2$d" viewBox="0 0 %1$d %2$d" role="img">
            <title>%3$s</title>
            <style>
            text { font: 14px sans-serif; fill: #1f2328 }
            .title { font-size: 18px; font-weight: bold }
            .note { font-size: 12px; fill: #59636e }
            .strong { font-size: 12px; font-weight: bold; fill: #0550ae }
            .centred { text-anchor: middle }
            .fingerprint { font-family: monospace; text-anchor: middle }
            .rule { stroke: #d1d9e0 }
            .slot { fill: #eef1f4; stroke: #9aa4af }
            .empty { fill: #ffffff }
            .marked { fill: #ffdf7e }
            .bucket { fill: none; stroke: #0969da; stroke-width: 2.5 }
            .move { fill: none; stroke: #cf222e; stroke-width: 2; opacity: 0.65; marker-end: url(#tip) }
            </style>
            <marker id="tip" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="5" markerHeight="5" orient="auto">
            <path d="M0 0L8 4L0 8z" fill="#cf222e"/>
            </marker>
            <rect width="%1$d" height="%2$d" rx="8" fill="#ffffff"/>
            """;

    private final StringBuilder svg = new StringBuilder();

    private SvgDrawing() {}

    static String of(Scene scene) {
        SvgDrawing drawing = new SvgDrawing();
        drawing.scene(scene);
        return drawing.svg.toString();
    }

    private void scene(Scene scene) {
        int height = TITLE_HEIGHT + scene.steps().size() * STEP_HEIGHT;
        svg.append(String.format(Locale.ROOT, HEAD, WIDTH, height, escaped(scene.title())));
        text(MARGIN, 29, "title", scene.title());
        for (int i = 0; i < scene.steps().size(); i++) {
            step(scene.steps().get(i), TITLE_HEIGHT + i * STEP_HEIGHT);
        }
        svg.append("</svg>\n");
    }

    private void step(Step step, int top) {
        path("rule", "M" + MARGIN + " " + top + "H" + (WIDTH - MARGIN));
        int left = MARGIN;
        for (Panel panel : step.panels()) {
            panel(panel, left, top + TABLE_TOP + 8);
            left += panel.filter().buckets().size() * BUCKET_PITCH + MARGIN;
        }
        List<String> lines = step.lines((int) ((WIDTH - MARGIN - left) / CHARACTER_WIDTH));
        for (int i = 0; i < lines.size(); i++) {
            text(left, top + TABLE_TOP + (i + 1) * LINE_HEIGHT, "caption", lines.get(i));
        }
    }

    private void panel(Panel panel, int left, int top) {
        Snapshot filter = panel.filter();
        int height = filter.slotsPerBucket() * SLOT_HEIGHT;
        text(
                left,
                top - 24,
                panel.label().isEmpty() ? "note" : "strong",
                panel.label().isEmpty() ? "buckets" : panel.label());
        for (Slot slot : filter.slots()) {
            int x = left + slot.bucket() * BUCKET_PITCH;
            int y = top + slot.index() * SLOT_HEIGHT;
            boolean empty = filter.at(slot) == 0;
            String style = panel.slots().contains(slot) ? "slot marked" : empty ? "slot empty" : "slot";
            rectangle(x, y, SLOT_HEIGHT, style);
            if (!empty) {
                text(x + SLOT_WIDTH / 2, y + 18, "fingerprint", Snapshot.hex(filter.at(slot)));
            }
        }
        for (int bucket = 0; bucket < filter.buckets().size(); bucket++) {
            int x = left + bucket * BUCKET_PITCH;
            boolean marked = panel.buckets().contains(bucket);
            text(x + SLOT_WIDTH / 2, top - 7, marked ? "strong centred" : "note centred", Integer.toString(bucket));
            if (marked) {
                rectangle(x, top, height, "bucket");
            }
        }
        panel.moves().forEach(move -> arrow(move, left, top));
        List<String> sets = filter.exactSets();
        for (int i = 0; i < sets.size(); i++) {
            text(left, top + height + 19 + 16 * i, sets.get(i).endsWith("none") ? "note" : "strong", sets.get(i));
        }
    }

    /** Between the slots' upper corners, so that it strikes out no fingerprint in their row. */
    private void arrow(Move move, int left, int top) {
        boolean rightward = move.to().bucket() > move.from().bucket();
        int fromX = left + move.from().bucket() * BUCKET_PITCH + (rightward ? SLOT_WIDTH - 4 : 4);
        int toX = left + move.to().bucket() * BUCKET_PITCH + (rightward ? 5 : SLOT_WIDTH - 5);
        int fromY = top + move.from().index() * SLOT_HEIGHT + 3;
        int toY = top + move.to().index() * SLOT_HEIGHT + 3;
        path("move", "M" + fromX + " " + fromY + "L" + toX + " " + toY);
    }

    private void path(String style, String data) {
        svg.append("<path class=\"" + style + "\" d=\"" + data + "\"/>\n");
    }

    private void rectangle(int x, int y, int height, String style) {
        svg.append("<rect class=\"" + style + "\" x=\"" + x + "\" y=\"" + y + "\" width=\"" + SLOT_WIDTH
                + "\" height=\"" + height + "\"/>\n");
    }

    private void text(int x, int y, String style, String text) {
        svg.append("<text class=\"" + style + "\" x=\"" + x + "\" y=\"" + y + "\">" + escaped(text) + "</text>\n");
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }
}
