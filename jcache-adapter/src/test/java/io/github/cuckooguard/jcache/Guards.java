package io.github.cuckooguard.jcache;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.GuardBuilder;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySource;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import javax.cache.Cache;

/** Guards that start at once, forget a closed write at once, and have no false positive that a test could meet. */
final class Guards {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    private Guards() {}

    static <K> GuardBuilder<K> builder(KeySource<K> source) {
        return KeyGuard.builder(source)
                .settlingTime(Duration.ZERO)
                .commitGrace(Duration.ZERO)
                .falsePositiveRate(2e-9)
                .audit(false)
                .jmx(false);
    }

    static <K> KeyGuard<K> ready(KeyGuard<K> guard) {
        assertThat(guard.awaitReady(PATIENCE)).as("%s is ready", guard).isTrue();
        return guard;
    }

    @SuppressWarnings("unchecked")
    static <K> KeyGuard<K> of(Cache<K, ?> cache) {
        return ready((KeyGuard<K>) cache.unwrap(KeyGuard.class));
    }

    static void await(BooleanSupplier condition) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            assertThat(deadline - System.nanoTime()).as("time left to wait").isPositive();
            LockSupport.parkNanos(2_000_000);
        }
    }

    /** Rebuilds until the guard has dropped a key that the source lacks. */
    static <K> void forget(KeyGuard<K> guard, K key) {
        await(() -> {
            guard.rebuild().join();
            return !guard.mightExist(key);
        });
    }

    static URI resource(String name) {
        return URI.create(Guards.class.getResource("/" + name).toString());
    }
}
