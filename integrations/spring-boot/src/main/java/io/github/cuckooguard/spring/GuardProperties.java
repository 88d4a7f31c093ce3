package io.github.cuckooguard.spring;

import io.github.cuckooguard.GuardMode;
import java.time.Duration;
import java.util.List;
import org.springframework.util.unit.DataSize;

/**
 * The settings of one guard, {@code cuckoo-guard.<name>.*}. The configuration metadata names this type so that an
 * editor can complete them; the values are read by the parser that all containers share.
 *
 * @param source the class of a key source; leave it out for a table, or a bean qualified with the guard's name
 * @param writes how the guard hears of new keys: {@code sole-writer}, {@code postgres} or the class of a feed
 * @param maxLag how long a key written elsewhere may be denied; without it a denial waits for the feed
 * @param mode the mode to start in
 * @param expectedKeys a hint for the size of the first table
 * @param falsePositiveRate the most absent keys to admit, such as {@code 0.01%}
 * @param maxMemory the largest table to build
 * @param commitGrace the longest that a transaction may go on after its write is closed
 * @param settlingTime the wait before the first scan
 * @param rebuildEvery the age at which a table is rebuilt
 * @param minRebuildInterval the least time between rebuilds that the guard starts by itself
 * @param scanTimeout how long a scan may go without a key
 * @param feedTimeout the longest that a lookup waits for the feed
 * @param maxCatchUpsPerSecond the most queries of the feed in a second
 * @param audit whether to check a sample of denials against the source
 * @param jmx whether to register an MXBean
 * @param jdbc the table that holds the keys
 */
public record GuardProperties(
        String source,
        String writes,
        Duration maxLag,
        GuardMode mode,
        Long expectedKeys,
        String falsePositiveRate,
        DataSize maxMemory,
        Duration commitGrace,
        Duration settlingTime,
        Duration rebuildEvery,
        Duration minRebuildInterval,
        Duration scanTimeout,
        Duration feedTimeout,
        Integer maxCatchUpsPerSecond,
        Boolean audit,
        Boolean jmx,
        Jdbc jdbc) {

    /**
     * The settings {@code cuckoo-guard.<name>.jdbc.*}.
     *
     * @param schema the table's schema
     * @param table the table
     * @param column the key's column, or those of a composite key
     * @param keyType the class of the keys: {@code long}, {@code int}, {@code string}, {@code uuid} and others
     * @param where a condition that the rows must meet
     * @param scanSql a query for all keys, in place of table and column
     * @param containsSql a query for one key, to go with {@code scan-sql}
     * @param normalizer the class of a function that gives equal text keys one form
     * @param exactComparison states that the database takes text keys as equal only if they are identical
     * @param treatAsPrimary states that the database has every commit, although it looks like a replica
     * @param startupTimeout how long the start waits to check the column
     * @param confirmTimeout how long the check of a key may take
     * @param dataSource the name of a {@code DataSource} bean; by default the primary one
     * @param jndiName the place of a {@code DataSource} in JNDI
     * @param url a JDBC URL, for connections outside any pool
     * @param user the user for {@code url}
     * @param password the password for {@code url}
     */
    public record Jdbc(
            String schema,
            String table,
            List<String> column,
            String keyType,
            String where,
            String scanSql,
            String containsSql,
            String normalizer,
            Boolean exactComparison,
            Boolean treatAsPrimary,
            Duration startupTimeout,
            Duration confirmTimeout,
            String dataSource,
            String jndiName,
            String url,
            String user,
            String password) {}
}
