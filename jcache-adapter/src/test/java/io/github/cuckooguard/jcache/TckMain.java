package io.github.cuckooguard.jcache;

import java.io.File;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import org.junit.runner.JUnitCore;
import org.junit.runner.Result;

/** Runs the JSR-107 TCK, less its optional annotation tests, and writes the outcome to the given properties file. */
final class TckMain {
    private TckMain() {}

    public static void main(String[] arguments) throws Exception {
        Result result = JUnitCore.runClasses(testClasses());
        result.getFailures().forEach(failure -> System.out.println(failure + "\n" + failure.getTrace()));
        Properties outcome = new Properties();
        outcome.setProperty("run", String.valueOf(result.getRunCount()));
        outcome.setProperty("denials", TckProvider.DENIALS.toString());
        outcome.setProperty(
                "failed",
                result.getFailures().stream()
                        .map(failure -> failure.getDescription().getMethodName())
                        .sorted()
                        .collect(Collectors.joining(" ")));
        try (var out = Files.newOutputStream(Path.of(arguments[0]))) {
            outcome.store(out, null);
        }
        System.exit(0);
    }

    private static Class<?>[] testClasses() throws Exception {
        var location = Class.forName("org.jsr107.tck.GetTest")
                .getProtectionDomain()
                .getCodeSource()
                .getLocation();
        List<Class<?>> classes = new ArrayList<>();
        try (var jar = new JarFile(new File(location.toURI()))) {
            // In reverse order, because javax.cache.CachingTest clears the property that selects the provider.
            for (String name : jar.stream()
                    .map(JarEntry::getName)
                    .sorted(Comparator.reverseOrder())
                    .toList()) {
                if (name.endsWith("Test.class") && !name.contains("/annotation/") && !name.contains("$")) {
                    classes.add(Class.forName(name.replace(".class", "").replace('/', '.')));
                }
            }
        }
        return classes.stream()
                .filter(type -> !Modifier.isAbstract(type.getModifiers()))
                .toArray(Class<?>[]::new);
    }
}
