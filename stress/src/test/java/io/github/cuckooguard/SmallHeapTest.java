package io.github.cuckooguard;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Guards in a heap of 32 MB. */
class SmallHeapTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(strings = {"-XX:+UseG1GC", "-XX:+UseSerialGC"})
    void aTableThatDoesNotFitCausesNoOutOfMemoryError(String collector) throws Exception {
        String output =
                Jvm.run(directory, List.of("-Xmx32m", "-XX:+ExitOnOutOfMemoryError", collector), TooLarge.class);
        assertThat(output.lines().filter(line -> line.startsWith("> ")))
                .satisfiesExactly(
                        overTheLimit -> assertThat(overTheLimit).contains("TOO_LARGE", "maxMemory", "admits -1: true"),
                        overTheHeap -> assertThat(overTheHeap).contains("TOO_LARGE", "-Xmx", "admits -1: true"),
                        hugeHint -> assertThat(hugeHint).contains("DENYING", "admits -1: false"),
                        heapInUse -> assertThat(heapInUse).contains("TOO_LARGE", "-Xmx", "admits -1: true"),
                        heapFreed -> assertThat(heapFreed).contains("DENYING", "admits -1: false"));
    }

    @Test
    void aWriteThatIsClosedWhileTheHeapIsFullKeepsItsGrace() throws Exception {
        assertThat(Jvm.run(directory, List.of("-Xmx32m", "-XX:+UseSerialGC"), FullHeap.class))
                .contains("Open writes: 0. Admitted: true.");
    }

    static final class TooLarge {

        private static final List<byte[]> APPLICATION = new ArrayList<>();

        public static void main(String[] arguments) {
            try (KeyGuard<Long> guard = builder(16_000_000).build()) {
                report(guard);
            }
            try (KeyGuard<Long> guard =
                    builder(16_000_000).maxMemory(Long.MAX_VALUE).build()) {
                report(guard);
            }
            try (KeyGuard<Long> guard = builder(10)
                    .maxMemory(Long.MAX_VALUE)
                    .expectedKeys(16_000_000)
                    .build()) {
                report(guard);
            }
            while (APPLICATION.size() < 1300) {
                APPLICATION.add(new byte[16 << 10]);
            }
            System.gc();
            try (KeyGuard<Long> guard = builder(3_400_000).build()) {
                report(guard);
                APPLICATION.clear();
                report(guard);
            }
        }

        private static GuardBuilder<Long> builder(long rows) {

            KeySource.Scanner<Long> scanner = sink -> {
                for (long key = 0; key < rows; key++) {
                    sink.acceptLong(key);
                }
            };
            return KeyGuard.builder(KeySource.of(KeyType.longs(), scanner, key -> key >= 0 && key < rows))
                    .soleWriter()
                    // Mostly long enough for the request to be the first scan, which spares a second.
                    .settlingTime(Duration.ofMillis(50))
                    .jmx(false);
        }

        private static void report(KeyGuard<Long> guard) {
            guard.rebuild().exceptionally(failure -> null).join();
            System.out.println("> " + guard.status() + " It admits -1: " + guard.mightExist(-1));
        }
    }

    static final class FullHeap {
        private static Object[] ballast;

        public static void main(String[] arguments) {
            InlineBackground background = new InlineBackground();
            GuardBuilder<Long> builder = KeyGuard.builder(KeySource.of(KeyType.longs(), sink -> {}, key -> false))
                    .soleWriter()
                    .settlingTime(Duration.ZERO)
                    .jmx(false);
            KeyGuard<Long> guard =
                    builder.start(builder.settings(Settings.Limits.forThisHeap()), background, new SplittableRandom(1));
            background.upkeep();
            // Loads every class that closing needs.
            guard.beginWrite(-1L).close();
            KeyWrite<Long> write =
                    guard.beginWriteAll(LongStream.range(0, 200).boxed().toList());
            fillTheHeap();
            write.close();
            ballast = null;
            var unused = guard.rebuild();
            background.upkeep();
            System.out.println("Open writes: " + guard.stats().openWrites() + ". Admitted: "
                    + LongStream.range(0, 200).allMatch(guard::mightExist) + ".");
        }

        private static void fillTheHeap() {
            for (int size = 1 << 16; size > 0; ) {
                try {
                    Object[] more = new Object[size];
                    more[0] = ballast;
                    ballast = more;
                } catch (OutOfMemoryError e) {
                    size /= 4;
                }
            }
        }
    }
}
