package io.github.cuckooguard.jdbc;

import java.math.BigInteger;
import java.sql.SQLException;
import java.time.Duration;
import javax.sql.DataSource;

/**
 * A key column as the database knows it, for programs that are given only its name.
 *
 * @param quotedTable the table with its schema, ready for use in SQL
 * @param quotedColumn the column, ready for use in SQL
 * @param keyClass a class that holds each of its values: {@code Integer}, {@code Long}, {@code BigInteger},
 *     {@code BigDecimal}, {@code UUID} or {@code byte[]}, and {@code String} for text and all other types
 */
public record JdbcColumn(String quotedTable, String quotedColumn, Class<?> keyClass) {
    /**
     * Looks the column up, reading names as {@link JdbcKeySource} does. Waits for the database for up to 30 seconds.
     *
     * @throws SQLException if the database cannot be asked or has no such table
     * @throws IllegalArgumentException if a name is malformed or ambiguous, or the table has no such column
     */
    public static JdbcColumn describe(DataSource dataSource, String table, String column) throws SQLException {
        SqlName tableName = SqlName.table(table);
        SqlName columnName = SqlName.column(column);
        return Job.start(dataSource, database -> {
                    Table found = Names.table(database, tableName);
                    String name = Names.column(database, found, columnName);
                    Column.Kind kind = database.column(found, name).kind();
                    // A Long would hold the upper half as negative numbers, which find no row in a caller's SQL.
                    Class<?> keyClass = kind == Column.Kind.UNSIGNED_LONG ? BigInteger.class : kind.keyClass();
                    return new JdbcColumn(database.quote(found), database.quote(name), keyClass);
                })
                .await(Duration.ofSeconds(30));
    }
}
