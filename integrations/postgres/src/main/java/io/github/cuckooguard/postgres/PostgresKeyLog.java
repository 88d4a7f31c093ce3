package io.github.cuckooguard.postgres;

import static java.util.Objects.requireNonNull;

import io.github.cuckooguard.KeyFeed;
import io.github.cuckooguard.jdbc.SqlName;
import java.util.List;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Tells a guard of every key that anyone writes to a table of PostgreSQL 13 or later. A trigger copies keys to a log
 * table, and each guard reads what has committed since its last snapshot.
 *
 * <p>Put {@link #installSql} in a migration; the library runs no DDL itself. Then pass {@link #feed} to {@code
 * following}. Names are read as {@link SqlName} says.
 */
public final class PostgresKeyLog {
    private PostgresKeyLog() {}

    /**
     * One SQL statement that installs the log, or repairs it. The table's owner runs it. Any other role that reads the
     * log then needs {@code SELECT} on it: for {@code product} and {@code id}, on {@code product_id_keylog}.
     *
     * <p>Every update is logged, since it might be the undelete of a soft-deleted row.
     *
     * @param columns the key's column, or its columns in order
     */
    public static String installSql(String table, String... columns) {
        return Scripts.install(new LogName(table, List.of(columns)), null);
    }

    /**
     * {@link #installSql(String, String...)} for a table with many updates: it logs only those that change the key or
     * one of {@code filterColumns}.
     *
     * @param filterColumns every column that decides whether a row counts as existing, such as {@code deleted_at}
     */
    public static String installSql(String table, List<String> columns, List<String> filterColumns) {
        return Scripts.install(
                new LogName(table, columns),
                filterColumns.stream().map(SqlName::column).toList());
    }

    /** One SQL statement that removes the log, if there is one. Guards that follow it stand aside. */
    public static String uninstallSql(String table, String... columns) {
        return Scripts.uninstall(new LogName(table, List.of(columns)));
    }

    /**
     * The feed of one column. It does not connect until a guard follows it; what is wrong then shows in the guard's
     * status, and the guard stands aside until it is repaired.
     *
     * @param dataSource reaches the primary. A pooled connection is borrowed for each catch-up; an unpooled one is kept
     * @param keyClass Long, Integer, Short, Byte, BigInteger, BigDecimal, String, UUID or byte[], or a record of one
     */
    public static <K> KeyFeed<K> feed(DataSource dataSource, String table, String column, Class<K> keyClass) {
        return feed(dataSource, table, List.of(column), keyClass);
    }

    /** The feed of a key that is a record, with a component for each column in order. */
    public static <K> KeyFeed<K> feed(DataSource dataSource, String table, List<String> columns, Class<K> keyClass) {
        return feed(dataSource, new LogName(table, columns), KeyParser.of(keyClass, columns.size()));
    }

    /**
     * The feed of a key of any other class.
     *
     * @param parser makes a key from its columns' values as text, where NULL is null; or returns null if no key can
     *     equal them
     */
    public static <K> KeyFeed<K> feed(
            DataSource dataSource,
            String table,
            List<String> columns,
            Function<List<@Nullable String>, @Nullable K> parser) {
        return feed(dataSource, new LogName(table, columns), KeyParser.of(requireNonNull(parser, "parser")));
    }

    private static <K> KeyFeed<K> feed(DataSource dataSource, LogName name, KeyParser<K> parser) {
        requireNonNull(dataSource, "dataSource");
        return new KeyFeed<>() {
            @Override
            public Reader<K> subscribe() throws Exception {
                return LogReader.open(dataSource, name, parser);
            }

            /** A log row becomes visible with the row that it stands for. */
            @Override
            public boolean deliversEarly() {
                return false;
            }

            @Override
            public String toString() {
                return "PostgresKeyLog(" + name + ")";
            }
        };
    }
}
