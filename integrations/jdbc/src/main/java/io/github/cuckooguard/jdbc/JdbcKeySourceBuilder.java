package io.github.cuckooguard.jdbc;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Describes where keys are: in columns of a table, or in the result of your own SQL. Names are read as {@link SqlName}
 * says, and always quoted.
 *
 * @param <K> the class of the keys
 */
public final class JdbcKeySourceBuilder<K> {
    private static final Pattern ALWAYS_A_ROW =
            Pattern.compile("(?is)select\\s+(count|exists)\\s*\\((?!.*\\b(group|having)\\b).*");

    /** Finds quoted text, comments and PostgreSQL's escaped question mark too, so that they are not taken for one. */
    private static final Pattern PARAMETER =
            Pattern.compile("'[^']*'|\"[^\"]*\"|`[^`]*`|--.*|(?s:/\\*.*?\\*/)|\\?\\??");

    private final DataSource dataSource;
    private final Class<K> keyClass;
    private final List<SqlName> columns = new ArrayList<>();
    private final List<KeyShape.Member<K>> members = new ArrayList<>();
    private @Nullable Function<List<Object>, K> keyFactory;
    private @Nullable String schema;
    private @Nullable String table;
    private @Nullable String filter;
    private @Nullable String scanSql;
    private @Nullable String containsSql;
    private @Nullable UnaryOperator<@Nullable String> normalizer;
    private boolean exact;
    private boolean trustServer;
    private Duration startupTimeout = Duration.ofSeconds(2);
    private Duration confirmTimeout = Duration.ofSeconds(30);

    JdbcKeySourceBuilder(DataSource dataSource, Class<K> keyClass) {
        this.dataSource = Objects.requireNonNull(dataSource, "dataSource");
        this.keyClass = Objects.requireNonNull(keyClass, "keyClass");
    }

    /** The table's schema, which on MariaDB is its database. By default, the connection's. */
    public JdbcKeySourceBuilder<K> schema(String name) {
        schema = text("schema", name);
        return this;
    }

    /** The table or view, such as {@code product} or {@code shop.product}. */
    public JdbcKeySourceBuilder<K> table(String name) {
        table = text("table", name);
        return this;
    }

    /** Adds the key's column; or, if the key is a record, a column for each of its components in order. */
    public JdbcKeySourceBuilder<K> columns(String... names) {
        for (String name : names) {
            columns.add(SqlName.column(name));
        }
        return this;
    }

    /** Adds one column of a key class that is no record. Such a class also needs a {@link #keyFactory}. */
    public <V> JdbcKeySourceBuilder<K> column(
            String name, Class<V> type, Function<? super K, ? extends @Nullable V> getter) {
        members.add(new KeyShape.Member<>(type, Objects.requireNonNull(getter, "getter")));
        return columns(name);
    }

    /** Makes a key from the values of its columns, in the order and with the types they were added in. NULL is null. */
    public JdbcKeySourceBuilder<K> keyFactory(Function<List<Object>, K> factory) {
        keyFactory = Objects.requireNonNull(factory, "keyFactory");
        return this;
    }

    /**
     * Only rows that meet this SQL condition exist, for example {@code deleted_at IS NULL}. An update that makes a row
     * meet it is a write of that key, and the guard must hear of it as of an insert.
     */
    public JdbcKeySourceBuilder<K> where(String condition) {
        filter = text("where", condition);
        return this;
    }

    /** Your own query for all keys. It returns the key's columns in order, and may return too many rows. */
    public JdbcKeySourceBuilder<K> scanSql(String query) {
        scanSql = query("scanSql", query);
        return this;
    }

    /**
     * Your own query for one key. It has a {@code ?} for each of the key's columns in order, and returns a row whenever
     * the loader would find one. Text keys then also need {@link #normalizer} or {@link #exactComparison}.
     */
    public JdbcKeySourceBuilder<K> containsSql(String query) {
        containsSql = query("containsSql", query);

        require(
                !ALWAYS_A_ROW.matcher(containsSql).matches(),
                "containsSql(" + query + ") returns a row for every key: write SELECT 1 FROM ... WHERE ...");
        return this;
    }

    /**
     * Your own equality for the String parts of a key, in place of the column's. Any two strings that find the same row
     * must get the same result; merging more is safe. Null means that a string could equal anything.
     *
     * <p>Without {@link #containsSql} no key is ever audited or confirmed absent, so a deleted key is admitted until the next
     * rebuild.
     */
    public JdbcKeySourceBuilder<K> normalizer(UnaryOperator<@Nullable String> function) {
        normalizer = Objects.requireNonNull(function, "normalizer");
        return this;
    }

    /**
     * States that, wherever this library cannot tell, a key finds only rows that read back as that very key. What it
     * does know of a column, such as that it ignores case, still applies.
     */
    public JdbcKeySourceBuilder<K> exactComparison() {
        exact = true;
        return this;
    }

    /** States that every write is committed on this server first, although it looks like a replica. */
    public JdbcKeySourceBuilder<K> treatAsPrimary() {
        trustServer = true;
        return this;
    }

    /** How long {@link #build} waits for a connection; 2 seconds by default. Zero leaves all checks to the scan. */
    public JdbcKeySourceBuilder<K> startupTimeout(Duration timeout) {
        require(!timeout.isNegative(), "startupTimeout is " + timeout + ": give zero or more");
        startupTimeout = timeout;
        return this;
    }

    /** How long a batch of confirms may take, with the wait for a connection; 30 seconds by default. */
    public JdbcKeySourceBuilder<K> confirmTimeout(Duration timeout) {
        require(timeout.compareTo(Duration.ZERO) > 0, "confirmTimeout is " + timeout + ": give more than zero");
        confirmTimeout = timeout;
        return this;
    }

    /**
     * Builds the source, and checks its columns if the database answers. A database that is down and a table that does
     * not exist yet are no errors here: every scan repeats the check, and the guard stands aside until one succeeds.
     *
     * @throws RefusedKeyException if a column is missing or cannot be guarded, or your SQL is invalid
     * @throws IllegalArgumentException if the settings are incomplete or contradict each other
     */
    public JdbcKeySource<K> build() {
        KeyShape<K> shape = shape();
        int parts = shape.parts().size();
        if (table == null) {
            require(scanSql != null && containsSql != null, "give table and columns, or scanSql and containsSql");
            require(schema == null, "schema is " + schema + ", but there is no table: name it in your SQL");
        } else {
            require(
                    columns.size() == parts,
                    "columns are " + columns + ", but a " + keyClass.getSimpleName() + " key needs " + parts
                            + ": give one column, or use a record with a component for each");
        }
        if (containsSql != null) {
            // Some drivers bind a missing parameter as NULL, which would make every key look absent.
            long count = PARAMETER
                    .matcher(containsSql)
                    .results()
                    .filter(match -> match.group().equals("?"))
                    .count();
            require(
                    count == parts,
                    "containsSql(" + containsSql + ") has " + count + " parameters and needs " + parts
                            + ": write one ? for each column of the key, in order");
        }
        require(filter == null || scanSql == null, "where does not apply to scanSql: put the condition in your SQL");
        require(
                scanSql == null || containsSql != null,
                "scanSql needs containsSql, since the table alone may not hold every key that it returns");
        require(normalizer == null || !exact, "normalizer and exactComparison contradict each other: choose one");
        require(
                normalizer == null || shape.parts().stream().anyMatch(part -> part.keyClass() == String.class),
                "normalizer applies to String keys, not to " + keyClass.getSimpleName() + ": leave it out");
        var description = new Description(
                table == null ? null : SqlName.table(schema == null ? table : schema + "." + table),
                List.copyOf(columns),
                filter,
                scanSql,
                containsSql,
                exact,
                normalizer,
                trustServer);
        var source = new JdbcKeySource<>(dataSource, description, shape, confirmTimeout);
        source.checkAtStartup(startupTimeout);
        return source;
    }

    private KeyShape<K> shape() {
        if (members.isEmpty() && keyFactory == null) {
            return KeyShape.of(keyClass);
        }
        if (members.isEmpty() || keyFactory == null) {
            throw new IllegalArgumentException("column(name, type, getter) and keyFactory go together: give both");
        }
        return KeyShape.of(keyClass, members, keyFactory);
    }

    private static String query(String setting, String sql) {
        return text(setting, sql).replaceFirst("[;\\s]+$", "");
    }

    private static String text(String setting, String value) {
        require(!Objects.requireNonNull(value, setting).isBlank(), setting + " is empty: give a value or leave it out");
        return value.strip();
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalArgumentException(problem);
        }
    }
}
