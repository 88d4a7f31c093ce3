package io.github.cuckooguard;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Tag("threads")
@Timeout(120)
class DaemonThreadsTest {
    @Test
    void aTaskForWhichNoThreadCouldBeStartedRunsLater() {
        AtomicInteger tries = new AtomicInteger();
        DaemonThreads threads = new DaemonThreads("scarce", factory -> task -> {
            if (tries.incrementAndGet() <= 2) {
                throw new OutOfMemoryError("unable to create native thread");
            }
            return factory.newThread(task);
        });
        CompletableFuture<Integer> ran = new CompletableFuture<>();
        threads.execute(() -> ran.complete(tries.get()));
        threads.repeat("upkeep", () -> 1000);
        assertThat(ran.join()).isEqualTo(3);
        threads.close();
    }

    @Test
    void aTaskThatThrowsIsLoggedWithoutItsMessage() throws InterruptedException {
        DaemonThreads threads = new DaemonThreads("throwing");
        CompletableFuture<Thread> worker = new CompletableFuture<>();
        try (LogCapture log = new LogCapture()) {
            threads.execute(() -> {
                worker.complete(Thread.currentThread());
                throw new IllegalStateException("alice");
            });
            worker.join().join();
            assertThat(log.lines)
                    .singleElement()
                    .asString()
                    .contains("IllegalStateException")
                    .doesNotContain("alice");
        }
        threads.close();
    }
}
