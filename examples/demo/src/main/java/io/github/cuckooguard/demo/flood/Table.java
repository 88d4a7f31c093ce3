package io.github.cuckooguard.demo.flood;

import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.jdbc.JdbcKeySource;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;

/** The table under test. Its lookups use SQL of their own, so that they check the guard and its source alike. */
record Table<K>(DataSource pool, String lookupSql, KeyKind<K> kind, KeySource<K> source) {
    static Table<?> open(DataSource pool, String table, String column) throws SQLException {
        Found found = find(pool, table, column);
        return of(pool, found.table(), found.column(), found.kind());
    }

    /** The names must be safe in SQL as they are. */
    static <K> Table<K> of(DataSource pool, String table, String column, KeyKind<K> kind) throws SQLException {
        JdbcKeySource<K> source = JdbcKeySource.of(pool, table, column, kind.type());
        source.verify();
        return new Table<>(pool, "SELECT 1 FROM " + table + " t WHERE t." + column + " = ?", kind, source);
    }

    private record Found(String table, String column, KeyKind<?> kind) {}

    private static Found find(DataSource pool, String table, String column) throws SQLException {
        List<SQLException> failures = new ArrayList<>();
        try (var connection = pool.getConnection();
                var statement = connection.createStatement()) {
            for (String from : QuotedNames.of("--table", table, connection.getMetaData())) {
                for (String key : QuotedNames.of("--key-column", column, connection.getMetaData())) {
                    try (var none = statement.executeQuery("SELECT t." + key + " FROM " + from + " t WHERE 1 = 0")) {
                        return new Found(from, key, KeyKind.of(none.getMetaData()));
                    } catch (SQLException e) {
                        failures.add(e);
                    }
                }
            }
        }
        SQLException first = failures.get(0);
        throw new SQLException(
                "Cannot read --key-column " + column + " of --table " + table + ": " + first.getMessage(), first);
    }

    boolean hasRow(K key) throws SQLException {
        try (var connection = pool.getConnection();
                var select = connection.prepareStatement(lookupSql)) {
            select.setObject(1, key);
            try (var row = select.executeQuery()) {
                return row.next();
            }
        }
    }
}
