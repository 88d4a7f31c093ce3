package io.github.cuckooguard.jdbc;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A session with a database, as far as JDBC describes it. Each known database is a subclass that overrides what it does
 * differently, and is named in {@link #of}.
 */
class Database {
    static final int FETCH_SIZE = 10_000;

    private static final Set<String> MISTAKES = Set.of("42001", "42601", "42703", "42S22");

    interface Rows {
        void accept(ResultSet row) throws SQLException;
    }

    final Session session;
    private final DatabaseMetaData metaData;
    private final String quote;
    private final boolean storesUpperCase;
    private final boolean storesLowerCase;

    Database(Session session) throws SQLException {
        this(session, session.connection().getMetaData().getIdentifierQuoteString());
    }

    Database(Session session, String quote) throws SQLException {
        this.session = session;
        this.metaData = session.connection().getMetaData();
        this.quote = quote;
        this.storesUpperCase = metaData.storesUpperCaseIdentifiers();
        this.storesLowerCase = metaData.storesLowerCaseIdentifiers();
    }

    static Database of(Session session) throws SQLException {
        DatabaseMetaData metaData = session.connection().getMetaData();
        return switch (metaData.getDatabaseProductName()) {
            case "PostgreSQL" -> new Postgres(session);
            case "MariaDB", "MySQL" -> new MariaDb(session);
            case "H2" -> new H2(session);
            case "SQLite" -> new Sqlite(session);
            default -> new Database(session);
        };
    }

    /** Why no column of this database is trusted, if so. */
    @Nullable
    String doubt() throws SQLException {
        return getClass() == Database.class
                ? "it is not known which keys " + metaData.getDatabaseProductName() + " treats as equal"
                : null;
    }

    // Transactions

    /** Starts a transaction that sees all rows committed by now, and no uncommitted change. */
    void begin() throws SQLException {
        leaveOldTransaction();
        Connection connection = session.connection();
        int isolation = connection.getTransactionIsolation();
        if (isolation != Connection.TRANSACTION_READ_COMMITTED) {
            connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            session.onClose(() -> connection.setTransactionIsolation(isolation));
        }
        session.onClose(connection::rollback);
    }

    /** Turns auto-commit off, and drops any snapshot that an earlier borrower left. */
    final void leaveOldTransaction() throws SQLException {
        Connection connection = session.connection();
        if (connection.getAutoCommit()) {
            connection.setAutoCommit(false);
            session.onClose(() -> connection.setAutoCommit(true));
        } else if (hasUncommittedWrites()) {
            throw new SQLException("the DataSource gave a connection with uncommitted writes, which were left alone:"
                    + " use a DataSource that does not share its connections");
        }
        connection.rollback();
    }

    boolean hasUncommittedWrites() throws SQLException {
        return false;
    }

    /** Why this server may lack rows that were committed, if it may. */
    @Nullable
    String lag() throws SQLException {
        return null;
    }

    // Names

    /** What the database makes of a name without quotes. */
    String bareName(String name) {
        return storesUpperCase ? name.toUpperCase(Locale.ROOT) : storesLowerCase ? name.toLowerCase(Locale.ROOT) : name;
    }

    final String quote(Table table) {
        return SqlName.quote(table.parts(), quote);
    }

    final String quote(String column) {
        return SqlName.quote(List.of(column), quote);
    }

    /** The table that this spelling names in SQL, if there is one. */
    List<Table> find(Table spelling) throws SQLException {
        String schema = spelling.schema() == null ? session.connection().getSchema() : spelling.schema();
        return Session.all(
                metaData.getTables(null, literally(schema), literally(spelling.name()), null),
                row -> new Table(row.getString("TABLE_SCHEM"), row.getString("TABLE_NAME")));
    }

    List<String> columnNames(Table table) throws SQLException {
        return Session.all(
                metaData.getColumns(null, literally(table.schema()), literally(table.name()), "%"),
                row -> row.getString("COLUMN_NAME"));
    }

    private @Nullable String literally(@Nullable String name) throws SQLException {
        String escape = metaData.getSearchStringEscape();
        return name == null
                ? null
                : name.replace(escape, escape + escape)
                        .replace("_", escape + "_")
                        .replace("%", escape + "%");
    }

    // Columns

    Column column(Table table, String name) throws SQLException {
        return resultColumns("SELECT " + quote(name) + " FROM " + quote(table)).get(0);
    }

    /** The columns that a query returns. Reads no rows. */
    final List<Column> resultColumns(String query) throws SQLException {
        try (Statement statement = session.statement();
                ResultSet none = statement.executeQuery(withoutRows(query))) {
            ResultSetMetaData result = none.getMetaData();
            var columns = new ArrayList<Column>();
            for (int i = 1; i <= result.getColumnCount(); i++) {
                columns.add(resultColumn(result, i));
            }
            return columns;
        }
    }

    String withoutRows(String query) {
        return "SELECT * FROM (" + query + "\n) all_keys WHERE 1 = 0";
    }

    Column resultColumn(ResultSetMetaData result, int index) throws SQLException {
        String type = result.getColumnTypeName(index);
        int precision = result.getPrecision(index);
        int length = precision > 0 ? precision : Column.UNLIMITED;
        if (type.equalsIgnoreCase("uuid")) {
            return Column.of(type, Column.Kind.NATIVE_UUID);
        }
        return switch (result.getColumnType(index)) {
            case Types.TINYINT, Types.SMALLINT -> Column.of(type, Column.Kind.INT);
            case Types.INTEGER -> Column.of(type, result.isSigned(index) ? Column.Kind.INT : Column.Kind.LONG);
            case Types.BIGINT -> Column.of(type, result.isSigned(index) ? Column.Kind.LONG : Column.Kind.UNSIGNED_LONG);
            case Types.NUMERIC, Types.DECIMAL ->
                decimal(type, precision > 0 ? result.getScale(index) : Column.UNLIMITED);
            case Types.VARCHAR, Types.NVARCHAR, Types.LONGVARCHAR -> Column.of(type, Column.Kind.TEXT, length);
            case Types.CHAR, Types.NCHAR -> Column.of(type, Column.Kind.PADDED_TEXT, length);
            case Types.VARBINARY, Types.LONGVARBINARY -> Column.of(type, Column.Kind.BYTES);
            case Types.BINARY ->
                Column.of(type, length == Column.UNLIMITED ? Column.Kind.BYTES : Column.Kind.PADDED_BYTES, length);
            default -> Column.other(type);
        };
    }

    static Column decimal(String type, int scale) {
        Column column = Column.of(type, Column.Kind.DECIMAL, scale);
        return scale < 0 ? column.doubting("a negative scale stores other whole numbers than were written") : column;
    }

    // Queries

    /** Passes on every row of the query in constant memory, or throws. */
    void stream(String query, Rows rows) throws SQLException {
        try (Statement statement = session.statement()) {
            statement.setFetchSize(FETCH_SIZE);
            read(statement, query, rows);
        }
    }

    /** Returns whether there was a row. */
    static boolean read(Statement statement, String query, Rows rows) throws SQLException {
        boolean any = false;
        try (ResultSet result = statement.executeQuery(query)) {
            while (result.next()) {
                rows.accept(result);
                any = true;
            }
        }
        return any;
    }

    /** Whether a SELECT needs no FROM, so that one statement can hold many checks. */
    boolean batchesChecks() {
        return getClass() != Database.class;
    }

    void bind(PreparedStatement statement, int index, Object value) throws SQLException {
        if (value instanceof String text) {
            statement.setString(index, text);
        } else if (value instanceof BigDecimal number) {
            statement.setBigDecimal(index, number);
        } else {
            statement.setObject(index, value);
        }
    }

    /** Whether the error is in the user's SQL, so that waiting will not cure it. */
    boolean isMistake(SQLException e) {
        return e.getSQLState() != null && MISTAKES.contains(e.getSQLState());
    }
}
