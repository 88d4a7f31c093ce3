package io.github.cuckooguard.caffeine;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.cuckooguard.KeyFeed;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A guard that follows a feed must catch up before it denies. Asynchronous calls must not wait for that. */
@Timeout(30)
class SlowFeedTest {
    private final PausableFeed feed = new PausableFeed();
    private final Table table = new Table(guard -> guard.following(feed).feedTimeout(Duration.ofMinutes(1)));
    private final Set<Thread> loaderThreads = ConcurrentHashMap.newKeySet();
    private final AsyncLoadingCache<Long, String> cache = GuardedCaffeine.wrap(
            Caffeine.newBuilder().executor(Runnable::run).buildAsync(key -> {
                loaderThreads.add(Thread.currentThread());
                return table.load(key);
            }),
            table.guard);

    @AfterEach
    void close() {
        feed.resumed.complete(null);
        table.close();
    }

    @Test
    void callsReturnAtOnceAndSeeARowThatAnotherProcessCommitted() throws Exception {
        feed.resumed = new CompletableFuture<>();
        table.rows.put(table.absent, "new");
        feed.log.add(table.absent);

        CompletableFuture<String> written = cache.get(table.absent);
        CompletableFuture<String> denied = cache.get(table.alsoAbsent);
        CompletableFuture<String> refreshed = cache.synchronous().refresh(table.alsoAbsent);
        CompletableFuture<Map<Long, String>> bulk = cache.getAll(List.of(table.absent, table.alsoAbsent));
        assertThat(List.of(denied, refreshed, bulk)).noneMatch(CompletableFuture::isDone);
        assertThat(cache.get(1L)).as("a key in the table needs no catch-up").isCompletedWithValue("one");
        feed.resumed.complete(null);

        assertThat(written.get(20, SECONDS)).isEqualTo("new");
        assertThat(denied.get(20, SECONDS)).isNull();
        assertThat(refreshed.get(20, SECONDS)).isNull();
        assertThat(bulk.get(20, SECONDS)).containsExactly(entry(table.absent, "new"));
        assertThat(table.loads).containsExactly(Set.of(1L), Set.of(table.absent));
        assertThat(loaderThreads).doesNotContain(feed.readerThread);
    }

    private static final class PausableFeed implements KeyFeed<Long> {
        final Queue<Long> log = new ConcurrentLinkedQueue<>();
        volatile CompletableFuture<Void> resumed = CompletableFuture.completedFuture(null);
        volatile Thread readerThread;

        @Override
        public boolean deliversEarly() {
            return false;
        }

        @Override
        public Reader<Long> subscribe() {
            return new Reader<>() {
                @Override
                public void catchUp(Changes<Long> changes) throws Exception {
                    readerThread = Thread.currentThread();
                    resumed.get();
                    for (Long key = log.poll(); key != null; key = log.poll()) {
                        changes.written(key);
                    }
                }

                @Override
                public void close() {}
            };
        }
    }
}
