package io.github.cuckooguard.jcache;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The TCK picks its provider by system property, so each run has a JVM of its own. They mostly sleep, and overlap. */
class TckTest {
    private static final String CAFFEINE = "com.github.benmanes.caffeine.jcache.";
    private static Run caffeine;
    private static Run ehcache;

    @BeforeAll
    static void start() throws IOException {
        caffeine = Run.start(
                "caffeine",
                CAFFEINE + "spi.CaffeineCachingProvider",
                CAFFEINE + "CacheManagerImpl",
                CAFFEINE + "CacheProxy",
                CAFFEINE + "EntryProxy");
        ehcache = Run.start(
                "ehcache",
                "org.ehcache.jsr107.EhcacheCachingProvider",
                "org.ehcache.core.EhcacheManager",
                "org.ehcache.core.Ehcache",
                "org.ehcache.Cache$Entry");
    }

    @AfterAll
    static void stop() {
        caffeine.process().destroyForcibly();
        ehcache.process().destroyForcibly();
    }

    @Test
    void passesOverCaffeine() throws Exception {
        caffeine.assertFailsOnly("");
    }

    /** Ehcache fails these two without a guard too: a removal event carries an old value that nobody asked for. */
    @Test
    void passesAllThatEhcachePasses() throws Exception {
        ehcache.assertFailsOnly("testCacheEntryListener[false] testFilteredListener[false]");
    }

    private record Run(Process process, Path outcome, Path log) {
        static Run start(String name, String provider, String manager, String cache, String entry) throws IOException {
            Path outcome = Path.of("target", "tck-" + name + ".properties");
            Path log = Path.of("target", "tck-" + name + ".log");
            Files.deleteIfExists(outcome);
            Process process = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-cp",
                            System.getProperty("java.class.path"),
                            "-Xmx256m",
                            "-XX:TieredStopAtLevel=1",
                            "-Djava.net.preferIPv4Stack=true",
                            "-Dorg.jsr107.tck.support.server.address=127.0.0.1",
                            "-Djavax.cache.spi.CachingProvider=" + TckProvider.class.getName(),
                            "-Dcuckoo-guard.provider=" + provider,
                            "-Djavax.cache.CacheManager=" + manager,
                            "-Djavax.cache.Cache=" + cache,
                            "-Djavax.cache.Cache.Entry=" + entry,
                            TckMain.class.getName(),
                            outcome.toString())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            return new Run(process, outcome, log);
        }

        void assertFailsOnly(String failures) throws Exception {
            assertThat(process.waitFor(10, TimeUnit.MINUTES))
                    .as("ended; see %s", log)
                    .isTrue();
            assertThat(process.exitValue()).as("exit code; see %s", log).isZero();
            Properties result = new Properties();
            try (var in = Files.newInputStream(outcome)) {
                result.load(in);
            }
            assertThat(result.getProperty("failed")).as("failures; see %s", log).isEqualTo(failures);
            assertThat(result.getProperty("run")).isEqualTo("479");
            assertThat(Long.parseLong(result.getProperty("denials"))).isGreaterThanOrEqualTo(10);
        }
    }
}
