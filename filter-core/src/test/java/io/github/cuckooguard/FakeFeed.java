package io.github.cuckooguard;

import java.util.ArrayList;
import java.util.List;

/** A log in memory. A new reader starts at its end. */
final class FakeFeed<K> implements KeyFeed<K> {
    private record Change<K>(K key, boolean written) {}

    private final List<Change<K>> log = new ArrayList<>();
    private final boolean early;
    int catchUps;
    int openReaders;

    /** Thrown by the next catch-up. */
    Exception nextFailure;

    /** Thrown by every subscription until it is cleared. */
    Exception subscribeFailure;

    /** Runs once, after a catch-up has read the log and before it returns. */
    FakeSource.Hook afterRead;

    /** As {@link FakeSource#failed}. */
    AssertionError failed;

    FakeFeed(boolean early) {
        this.early = early;
    }

    void logWrite(K key) {
        log.add(new Change<>(key, true));
    }

    void logDelete(K key) {
        log.add(new Change<>(key, false));
    }

    @Override
    public boolean deliversEarly() {
        return early;
    }

    @Override
    public Reader<K> subscribe() throws Exception {
        if (subscribeFailure != null) {
            throw subscribeFailure;
        }
        openReaders++;
        return new Reader<>() {
            private int cursor = log.size();

            @Override
            public void catchUp(Changes<K> changes) throws Exception {
                catchUps++;
                Exception failure = nextFailure;
                nextFailure = null;
                if (failure != null) {
                    throw failure;
                }
                for (; cursor < log.size(); cursor++) {
                    Change<K> change = log.get(cursor);
                    if (change.written()) {
                        changes.written(change.key());
                    } else {
                        changes.deleted(change.key());
                    }
                }
                FakeSource.Hook hook = afterRead;
                afterRead = null;
                try {
                    if (hook != null) {
                        hook.run();
                    }
                } catch (AssertionError e) {
                    failed = e;
                    throw e;
                }
            }

            @Override
            public void close() {
                openReaders--;
            }
        };
    }
}
