package io.github.cuckooguard.config;

import static java.util.Objects.requireNonNull;

import io.github.cuckooguard.KeyFeed;
import io.github.cuckooguard.postgres.PostgresKeyLog;
import java.util.List;
import javax.sql.DataSource;

/** Turns the {@code jdbc.} settings into a feed. Loaded only once the postgres module is known to be present. */
final class PostgresFeed {
    private PostgresFeed() {}

    static <K> KeyFeed<K> make(Entries entries, Resources resources, Class<K> keyClass) {
        String table = requireNonNull(entries.get(Setting.JDBC_TABLE));
        List<String> columns = List.of(Values.names(requireNonNull(entries.get(Setting.JDBC_COLUMN))));
        String schema = entries.get(Setting.JDBC_SCHEMA);
        DataSource dataSource = DataSources.of(entries, resources);
        return entries.blame(
                Setting.WRITES,
                () -> PostgresKeyLog.feed(
                        dataSource, schema == null ? table : schema + "." + table, columns, keyClass));
    }
}
