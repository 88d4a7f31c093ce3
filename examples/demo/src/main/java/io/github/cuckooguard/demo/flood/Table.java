package io.github.cuckooguard.demo.flood;

import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.jdbc.JdbcColumn;
import io.github.cuckooguard.jdbc.JdbcKeySource;
import java.sql.SQLException;
import java.util.UUID;
import javax.sql.DataSource;

/** The table under test. Its lookups use SQL of their own, so that they check the guard and its source alike. */
record Table<K>(DataSource pool, String lookupSql, KeyKind<K> kind, KeySource<K> source) {
    static Table<?> open(DataSource pool, String table, String column) throws SQLException {
        JdbcColumn found = JdbcColumn.describe(pool, table, column);
        return of(pool, found.quotedTable(), found.quotedColumn(), KeyKind.of(found));
    }

    /** The names must be safe in SQL as they are. */
    static <K> Table<K> of(DataSource pool, String table, String column, KeyKind<K> kind) throws SQLException {
        JdbcKeySource<K> source = JdbcKeySource.of(pool, table, column, kind.type());
        source.verify();
        return new Table<>(pool, "SELECT 1 FROM " + table + " t WHERE t." + column + " = ?", kind, source);
    }

    boolean hasRow(K key) throws SQLException {
        try (var connection = pool.getConnection();
                var select = connection.prepareStatement(lookupSql)) {
            // MySQL's driver would send a UUID as a serialized object, and PostgreSQL compares none with text.
            boolean asText = key instanceof UUID
                    && !connection.getMetaData().getDatabaseProductName().equals("PostgreSQL");
            select.setObject(1, asText ? key.toString() : key);
            try (var row = select.executeQuery()) {
                return row.next();
            }
        }
    }
}
