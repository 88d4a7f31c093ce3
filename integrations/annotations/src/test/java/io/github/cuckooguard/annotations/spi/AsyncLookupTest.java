package io.github.cuckooguard.annotations.spi;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.KeyFeed;
import io.github.cuckooguard.annotations.GuardedLookup;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Lookups that return a stage, while the guard's feed has yet to catch up. */
class AsyncLookupTest {
    interface Rows {
        @GuardedLookup("rows")
        CompletableFuture<String> one(long id);

        @GuardedLookup("rows")
        CompletableFuture<List<String>> many(List<Long> ids);
    }

    private volatile CompletableFuture<List<Long>> news = CompletableFuture.completedFuture(List.of());

    private final KeyFeed<Long> feed = () -> new KeyFeed.Reader<>() {
        @Override
        public void catchUp(KeyFeed.Changes<Long> changes) throws Exception {
            news.get().forEach(changes::written);
        }

        @Override
        public void close() {}
    };

    @AutoClose
    private final Container container =
            new Container(builder -> builder.following(feed).feedTimeout(Duration.ofSeconds(30)));

    @SuppressWarnings("FutureReturnValueIgnored") // The proxy returns it.
    private final Rows rows = container.bean(
            Rows.class,
            arguments -> CompletableFuture.completedFuture(
                    arguments[0] instanceof List ? List.of(arguments[0].toString()) : "row"));

    @Test
    void theCallerIsNotBlockedAndANewRowIsFound() {
        AtomicInteger moves = new AtomicInteger();
        container.executor = task -> {
            moves.incrementAndGet();
            task.run();
        };
        news = new CompletableFuture<>();
        var fresh = rows.one(8);
        var absent = rows.one(9);
        var both = rows.many(List.of(8L, 9L));
        assertThat(List.of(fresh, absent, both)).noneMatch(Future::isDone);
        assertThat(rows.one(1)).isCompletedWithValue("row");

        news.complete(List.of(8L));
        assertThat(fresh.join()).isEqualTo("row");
        assertThat(absent.join()).isNull();
        assertThat(both.join()).containsExactly("[8]");
        assertThat(moves).hasValue(3);
    }

    @Test
    void aCallInATransactionStaysOnItsThread() {
        news = new CompletableFuture<>();
        container.begin();
        assertThat(rows.one(9)).isCompletedWithValue("row");
    }

    @Test
    void aCallWhoseContextCannotMoveStaysOnItsThread() {
        news = new CompletableFuture<>();
        container.executor = null;
        assertThat(rows.many(List.of(9L))).isCompletedWithValue(List.of("[9]"));
    }
}
