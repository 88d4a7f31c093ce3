package io.github.cuckooguard.jdbc;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;

/** H2 2.x, in any compatibility mode. */
final class H2 extends Database {
    private static final TextFold IGNORE_CASE = TextFold.byCharacter(" ", H2::caseless);

    H2(Session session) throws SQLException {
        super(session);
    }

    /**
     * H2 uses {@link String#compareToIgnoreCase}. A server on a newer JDK knows more letters, so all unknown ones share
     * a form with the old letters that have been given a capital since Java 17.
     */
    private static String caseless(int c) {
        int lower = Character.toLowerCase(Character.toUpperCase(c));
        boolean newer = !Character.isDefined(c) || "ɤƛꟓꟕ".indexOf(lower) >= 0;
        return newer ? "?" : Character.toString(lower);
    }

    @Override
    boolean hasUncommittedWrites() throws SQLException {
        return session.one(
                "SELECT CONTAINS_UNCOMMITTED FROM INFORMATION_SCHEMA.SESSIONS WHERE SESSION_ID = SESSION_ID()",
                row -> row.getBoolean(1));
    }

    @Override
    Column resultColumn(ResultSetMetaData result, int index) throws SQLException {
        String type = result.getColumnTypeName(index);
        if (type.equals("DECFLOAT")) {
            return Column.other(type);
        }
        Column column = super.resultColumn(result, index);
        return type.equals("VARCHAR_IGNORECASE") ? column.folding(IGNORE_CASE) : column;
    }

    @Override
    Column column(Table table, String name) throws SQLException {
        Column column = super.column(table, name);
        List<String> collation = session.list(
                "SELECT SETTING_VALUE FROM INFORMATION_SCHEMA.SETTINGS"
                        + " WHERE SETTING_NAME = 'COLLATION' AND SETTING_VALUE <> 'OFF'",
                row -> row.getString(1));
        return column.kind().isText() && !collation.isEmpty()
                ? column.doubting("the database's collation " + collation.get(0) + " is not supported")
                : column;
    }

    /** Unless it is lazy, H2 copies the whole result before it returns a row. */
    @Override
    void stream(String query, Rows rows) throws SQLException {
        if (!isLazy()) {
            session.executeOnClose("SET LAZY_QUERY_EXECUTION FALSE");
            session.execute("SET LAZY_QUERY_EXECUTION TRUE");
        }
        super.stream(query, rows);
    }

    /** The setting cannot be read, so this looks at whether a query runs to its end before its rows are fetched. */
    private boolean isLazy() throws SQLException {
        session.executeOnClose("SET @cuckoo_guard_row = NULL");
        try (var statement = session.statement()) {
            statement.setFetchSize(1);
            statement
                    .executeQuery("SELECT SET(@cuckoo_guard_row, X) FROM SYSTEM_RANGE(1, 9) AS N(X)")
                    .close();
        }
        return session.one("SELECT @cuckoo_guard_row", row -> row.getInt(1) < 9);
    }

    @Override
    boolean isMistake(SQLException e) {
        return super.isMistake(e) || e.getErrorCode() == 42000;
    }
}
