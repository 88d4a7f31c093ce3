package io.github.cuckooguard.demo.flood;

import java.io.PrintWriter;
import java.util.Locale;
import java.util.concurrent.TimeUnit;

/** Says what the demo is doing, and how far a long step has got. */
final class Progress {
    private static final long PAUSE = TimeUnit.SECONDS.toNanos(3);

    private final PrintWriter err;
    private long lastLine;

    Progress(PrintWriter err) {
        this.err = err;
    }

    @SuppressWarnings("AnnotateFormatMethod") // the annotation would be a dependency of its own
    void step(String format, Object... arguments) {
        err.println(String.format(Locale.ROOT, format, arguments));
        err.flush();
        lastLine = System.nanoTime();
    }

    void reached(int done, int total) {
        // The clock costs more than a denial, so it is not read for each.
        if (done % 16 == 0 && System.nanoTime() - lastLine > PAUSE) {
            step("  %d%%", 100L * done / total);
        }
    }
}
