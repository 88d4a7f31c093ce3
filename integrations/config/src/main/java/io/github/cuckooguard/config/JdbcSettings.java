package io.github.cuckooguard.config;

import io.github.cuckooguard.KeyFeed;
import io.github.cuckooguard.KeySource;
import org.jspecify.annotations.Nullable;

/** Reads the {@code jdbc.} settings, which describe a table for the source, the PostgreSQL feed or both. */
final class JdbcSettings {
    private final Entries entries;

    JdbcSettings(Entries entries, Resources resources) {
        this.entries = entries;
    }

    static boolean describeSource(Entries entries) {
        return entries.given().stream().anyMatch(Setting::isJdbc);
    }

    KeySource<?> source(@Nullable Class<?> keyClass) {
        throw entries.wrong(Setting.JDBC_TABLE, "add io.github.cuckooguard:cuckoo-guard-jdbc to the dependencies");
    }

    <K> KeyFeed<K> postgresFeed(KeySource<K> source) {
        throw entries.wrong(Setting.WRITES, "add io.github.cuckooguard:cuckoo-guard-postgres to the dependencies");
    }
}
