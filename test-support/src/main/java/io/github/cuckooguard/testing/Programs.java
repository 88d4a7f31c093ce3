package io.github.cuckooguard.testing;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Finds installed programs, and skips the test that needs a missing one. */
final class Programs {
    private static final String REQUIRE = "CUCKOO_GUARD_REQUIRE_DATABASES";

    private Programs() {}

    /** Looks in the given folders, then on the PATH, then in /usr/sbin. */
    static Path find(String program, String debianPackage, List<Path> folders) {
        Stream<Path> path = Stream.of(
                        (System.getenv("PATH") + File.pathSeparator + "/usr/sbin").split(File.pathSeparator))
                .map(Path::of);
        return Stream.concat(folders.stream(), path)
                .map(folder -> folder.resolve(program))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseGet(() -> missing(program + " is not installed (Debian package " + debianPackage + ")"));
    }

    private static Path missing(String problem) {
        if (Boolean.parseBoolean(System.getProperty(REQUIRE, System.getenv(REQUIRE)))) {
            throw new IllegalStateException(problem + ", and " + REQUIRE + " is true");
        }
        return Assumptions.abort(problem + ". Skipped; " + REQUIRE + "=true makes this a failure.");
    }
}
