package io.github.cuckooguard.demo.flood;

import io.github.cuckooguard.KeyGuard;
import java.sql.SQLException;
import java.util.stream.Stream;

/** Changes a table that the demo owns. */
interface Writer<K> {
    /** Commits a new row, declared to the guard, and returns its key. */
    K insert(KeyGuard<K> guard) throws SQLException;

    void delete(K key, KeyGuard<K> guard) throws SQLException;

    /** The key of every row, as the writer knows them. */
    Stream<K> keys();
}
