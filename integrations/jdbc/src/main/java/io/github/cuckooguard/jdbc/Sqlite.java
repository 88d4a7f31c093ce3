package io.github.cuckooguard.jdbc;

import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** SQLite, where a column's declared type only says which conversions are tried. */
final class Sqlite extends Database {
    /** NOCASE knows only ASCII letters, and stops comparing at a NUL. */
    private static final TextFold NOCASE = TextFold.byCharacter(
                    " ", c -> Character.toString(c < 128 ? Character.toLowerCase(c) : c))
            .after(key -> key.indexOf('\0') < 0 ? key : key.substring(0, key.indexOf('\0')));

    // SQLite reads an unknown name in double quotes as a string.
    Sqlite(Session session) throws SQLException {
        super(session, "`");
    }

    /** Each statement is its own transaction, since the driver may be set to begin with a write lock. */
    @Override
    void begin() throws SQLException {
        Connection connection = session.connection();
        if (!connection.getAutoCommit()) {
            connection.rollback();
            connection.setAutoCommit(true);
            session.onClose(() -> connection.setAutoCommit(false));
        }
        if (session.one("PRAGMA read_uncommitted", row -> row.getBoolean(1))) {
            session.executeOnClose("PRAGMA read_uncommitted = true");
            session.execute("PRAGMA read_uncommitted = false");
        }
    }

    @Override
    List<Table> find(Table spelling) throws SQLException {
        return session.list(
                "SELECT t.schema, t.name FROM pragma_table_list t JOIN pragma_database_list d ON d.name = t.schema"
                        + " WHERE t.name = ? COLLATE NOCASE AND t.schema = coalesce(?, t.schema) COLLATE NOCASE"
                        + " ORDER BY d.seq LIMIT 1",
                row -> new Table(row.getString(1), row.getString(2)),
                spelling.name(),
                spelling.schema());
    }

    @Override
    List<String> columnNames(Table table) throws SQLException {
        return session.list(
                "SELECT name FROM pragma_table_xinfo(?, ?)", row -> row.getString(1), table.name(), table.schema());
    }

    @Override
    Column column(Table table, String name) throws SQLException {
        Column column = declaredAs(session.one(
                "SELECT type FROM pragma_table_xinfo(?, ?) WHERE name = ?",
                row -> row.getString(1),
                table.name(),
                table.schema(),
                name));
        if (!column.kind().isText()) {
            return column;
        }
        // No pragma gives a column's collation. A probe tells the built-in ones apart, once all others are ruled out.
        List<String> custom = session.list(
                "SELECT c.name FROM pragma_collation_list c, " + quote(new Table(table.schema(), "sqlite_master"))
                        + " m WHERE c.name NOT IN ('BINARY', 'NOCASE', 'RTRIM') AND m.type IN ('table', 'view')"
                        + " AND instr(upper(m.sql), upper(c.name)) > 0 AND (m.name = ? OR EXISTS"
                        + " (SELECT 1 FROM pragma_table_list WHERE name = ? AND type = 'view'))",
                row -> row.getString(1),
                table.name(),
                table.name());
        if (!custom.isEmpty()) {
            return column.doubting("it may use the application's collation " + custom.get(0));
        }
        boolean ignoresCase = session.one(
                "SELECT count(DISTINCT k) = 1 FROM (SELECT " + quote(name) + " AS k FROM " + quote(table)
                        + " WHERE 0 UNION ALL SELECT 'a' UNION ALL SELECT 'A')",
                row -> row.getBoolean(1));
        return ignoresCase ? column.folding(NOCASE) : column;
    }

    @Override
    Column resultColumn(ResultSetMetaData result, int index) throws SQLException {
        return declaredAs(result.getColumnTypeName(index));
    }

    /** Follows the order in which SQLite chooses a column's affinity. */
    private static Column declaredAs(String type) {
        String upper = type.toUpperCase(Locale.ROOT);
        if (upper.contains("INT")) {
            return Column.of(type, Column.Kind.LOOSE_INTEGER);
        } else if (Stream.of("CHAR", "CLOB", "TEXT").anyMatch(upper::contains)) {
            return Column.of(type, Column.Kind.TEXT);
        } else if (upper.contains("BLOB") || upper.contains("BINARY")) {
            return Column.of(type, Column.Kind.BYTES);
        } else if (upper.startsWith("DECIMAL") || upper.startsWith("NUMERIC")) {
            return Column.of(type, Column.Kind.LOOSE_DECIMAL);
        }
        return upper.equals("UUID")
                ? Column.of(type, Column.Kind.TEXT_UUID)
                : Column.other(type.isEmpty() ? "no declared type" : type);
    }

    @Override
    boolean isMistake(SQLException e) {
        String message = Objects.toString(e.getMessage());
        return message.contains("syntax error") || message.contains("no such column");
    }
}
