package io.github.cuckooguard.examples.ehcache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import javax.cache.Caching;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ShopTest {
    private final ClassLoader context = Thread.currentThread().getContextClassLoader();

    @AfterEach
    void restore() {
        Thread.currentThread().setContextClassLoader(context);
        System.clearProperty(Caching.JAVAX_CACHE_CACHING_PROVIDER);
    }

    private long queriesInTheLastOf(int rounds) throws Exception {
        // Caching remembers its provider for each class loader.
        Thread.currentThread().setContextClassLoader(new URLClassLoader(new URL[0], context));
        var output = new ByteArrayOutputStream();

        Shop.run(new PrintStream(output, true, UTF_8), rounds);

        List<String> lines = output.toString(UTF_8).lines().toList();
        assertThat(lines).endsWith("An old product: Product 42", "A new product: Cuckoo clock");
        return Long.parseLong(lines.get(lines.size() - 3).replaceFirst(".*: ", ""));
    }

    @Test
    void theJarAloneChangesNothing() throws Exception {
        assertThat(queriesInTheLastOf(1)).isEqualTo(10_000);
    }

    @Test
    void namingTheProviderKeepsTheFloodOffTheDatabase() throws Exception {
        System.setProperty(Caching.JAVAX_CACHE_CACHING_PROVIDER, "io.github.cuckooguard.jcache.GuardedCachingProvider");

        assertThat(queriesInTheLastOf(60)).isLessThan(100);
    }
}
