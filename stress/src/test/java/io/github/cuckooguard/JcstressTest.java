package io.github.cuckooguard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openjdk.jcstress.Main;

/** Runs {@link Races}: briefly with the JVM's usual compilers, or at length with each mix of them. */
class JcstressTest {
    private static final String SHORT = "-iters 1 -time 500 -sc false -jvmArgs -XX:+UseSerialGC";
    private static final String LONG = "-iters 2 -time 500 -jvmArgs -XX:+UseSerialGC";

    private static final String TOO_FEW = "jcstress needs a processor for each actor.";

    @Test
    void noRaceDeniesAKey(@TempDir Path directory) throws Exception {

        String arguments = "-v -f 1 -fsm 1 -af NONE -pth false " + (Jvm.LONG ? LONG : SHORT);
        String output = Jvm.run(directory, List.of("-XX:TieredStopAtLevel=1"), Launcher.class, arguments.split(" "));
        assumeFalse(output.contains(TOO_FEW), TOO_FEW);
        String summary = output.substring(output.indexOf("RUN RESULTS"));
        assertThat(summary).contains("All remaining tests: 3 matching test results");
        if (Jvm.LONG) {
            summary.lines().filter(line -> line.matches(".*(OK]|Acceptable).*")).forEach(System.out::println);
        }
    }

    static final class Launcher {
        public static void main(String[] arguments) throws Exception {
            if (Runtime.getRuntime().availableProcessors() < 2) {
                System.out.println(TOO_FEW);
            } else {
                Main.main(arguments);
            }
        }
    }
}
