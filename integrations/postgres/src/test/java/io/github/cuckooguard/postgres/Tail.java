package io.github.cuckooguard.postgres;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cuckooguard.KeyFeed;
import java.util.ArrayList;
import java.util.List;

/** A reader, and what its last catch-up delivered. */
final class Tail<K> implements KeyFeed.Changes<K> {
    final KeyFeed.Reader<K> reader;
    List<K> deleted = new ArrayList<>();
    private List<K> written = new ArrayList<>();

    Tail(KeyFeed.Reader<K> reader) {
        this.reader = reader;
    }

    /** Returns the written keys. */
    List<K> catchUp() throws Exception {
        written = new ArrayList<>();
        deleted = new ArrayList<>();
        reader.catchUp(this);
        return written;
    }

    void assertGap(String reason) {
        assertThatThrownBy(this::catchUp)
                .isNotInstanceOf(KeyFeed.UnavailableException.class)
                .hasMessageContaining(reason);
    }

    void assertUnavailable() {
        assertThatThrownBy(this::catchUp).isInstanceOf(KeyFeed.UnavailableException.class);
    }

    @Override
    public void written(K key) {
        written.add(key);
    }

    @Override
    public void deleted(K key) {
        deleted.add(key);
    }
}
