package io.github.cuckooguard.annotations.spi;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.annotations.GuardKey;
import java.io.ByteArrayOutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WithoutCdiTest {
    @Test
    void theAnnotationsCompileWithoutWarningsAndCanBeRead(@TempDir Path folder) throws Exception {
        Path source = Files.writeString(folder.resolve("Rows.java"), """
                import io.github.cuckooguard.annotations.*;
                public interface Rows {
                    @GuardedLookup("a") Object find(@GuardKey long id);
                    @GuardedWrite("a") @GuardedWrite("b") @GuardedDelete("a") void move(long id);
                }
                """);
        URL annotations = GuardKey.class.getProtectionDomain().getCodeSource().getLocation();
        String classPath = Path.of(annotations.toURI()).toString();
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        int exit = ToolProvider.getSystemJavaCompiler()
                .run(null, output, output, "-Xlint:all", "-Werror", "-cp", classPath, source.toString());
        assertThat(exit).as("%s", output).isZero();

        URL[] path = {folder.toUri().toURL(), annotations};
        try (URLClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
            var found = loader.loadClass("Rows").getMethod("find", long.class).getAnnotations();
            assertThat(found).singleElement().asString().contains("GuardedLookup", "\"a\"");
            assertThat(found[0].annotationType().getAnnotations())
                    .noneMatch(meta -> meta.toString().contains("jakarta"));
        }
    }
}
