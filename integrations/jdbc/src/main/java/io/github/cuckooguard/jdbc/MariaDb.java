package io.github.cuckooguard.jdbc;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** MariaDB and MySQL, through the driver of either. */
final class MariaDb extends Database {
    private static final String NO_LIMIT = "18446744073709551615";
    private static final int SYNTAX_ERROR = 1064;

    private static final Pattern SEES_REPLICATION =
            Pattern.compile("GRANT .*(ALL PRIVILEGES|SLAVE MONITOR|REPLICATION CLIENT).* ON \\*\\.\\* TO .*");

    private record Described(
            String name,
            String type,
            long length,
            int scale,
            @Nullable String collation) {}

    private final String version;

    MariaDb(Session session) throws SQLException {
        super(session, "`");
        version = session.connection().getMetaData().getDatabaseProductVersion();
    }

    @Override
    @Nullable
    String doubt() {
        return version.contains("TiDB") || version.contains("Vitess") ? version + " only imitates MySQL" : null;
    }

    /** The transaction is not read-only, because proxies send those to replicas. */
    @Override
    void begin() throws SQLException {
        super.begin();
        String limit = session.one("SELECT @@sql_select_limit LIMIT 1", row -> row.getString(1));
        if (!limit.equals(NO_LIMIT)) {
            session.executeOnClose("SET SESSION sql_select_limit = " + limit);
            session.execute("SET SESSION sql_select_limit = " + NO_LIMIT);
        }
    }

    @Override
    @Nullable
    String lag() throws SQLException {
        Map<String, String> settings =
                show("VARIABLES", "'read_only', 'innodb_read_only', 'wsrep_on', 'wsrep_sync_wait'");
        if (isOn(settings.get("read_only")) || isOn(settings.get("innodb_read_only"))) {
            return "is read-only, as replicas are";
        }
        if (isOn(settings.get("wsrep_on"))
                && Integer.parseInt(settings.getOrDefault("wsrep_sync_wait", "0")) % 2 == 0) {
            return "is a Galera node whose reads do not wait (wsrep_sync_wait)";
        }
        return isReplica() ? "replicates from another" : null;
    }

    /** Only a privileged user can see a replica that is stopped. Anyone can see one that runs, on MariaDB. */
    private boolean isReplica() throws SQLException {
        if (session.list("SHOW GRANTS", row -> row.getString(1)).stream()
                .anyMatch(grant -> SEES_REPLICATION.matcher(grant).matches())) {
            String show = version.contains("MariaDB")
                    ? "SHOW ALL SLAVES STATUS"
                    : version.startsWith("5.") ? "SHOW SLAVE STATUS" : "SHOW REPLICA STATUS";
            return !session.list(show, row -> true).isEmpty();
        }
        return show("GLOBAL STATUS", "'Slave_running', 'Slaves_running'").values().stream()
                .anyMatch(MariaDb::isOn);
    }

    private Map<String, String> show(String what, String names) throws SQLException {
        return session
                .list(
                        "SHOW " + what + " WHERE Variable_name IN (" + names + ")",
                        row -> Map.entry(row.getString(1), row.getString(2)))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static boolean isOn(@Nullable String value) {
        return value != null && !value.equals("OFF") && !value.equals("0");
    }

    @Override
    List<Table> find(Table spelling) throws SQLException {
        return session.list(
                "SELECT table_schema, table_name FROM information_schema.tables"
                        + " WHERE table_schema = coalesce(?, database()) AND table_name = ?",
                row -> new Table(row.getString(1), row.getString(2)),
                spelling.schema(),
                spelling.name());
    }

    @Override
    List<String> columnNames(Table table) throws SQLException {
        return session.list(
                "SELECT column_name FROM information_schema.columns WHERE table_schema = ? AND table_name = ?"
                        + " ORDER BY ordinal_position",
                row -> row.getString(1),
                table.schema(),
                table.name());
    }

    @Override
    Column column(Table table, String name) throws SQLException {
        Described found = session.one(
                "SELECT data_type, column_type, character_maximum_length, numeric_scale, collation_name"
                        + " FROM information_schema.columns WHERE table_schema = ? AND table_name = ?"
                        + " AND CAST(column_name AS BINARY) = CAST(? AS BINARY)",
                row -> new Described(
                        row.getString(1), row.getString(2), row.getLong(3), row.getInt(4), row.getString(5)),
                table.schema(),
                table.name(),
                name);
        String type = found.type();
        boolean unsigned = type.contains("unsigned");
        int length = (int) Math.min(found.length(), Column.UNLIMITED);
        // INSERT IGNORE cuts a key to the length of its column, as does any write outside strict mode.
        return switch (found.name()) {
            case "tinyint", "smallint", "mediumint" -> Column.of(type, Column.Kind.INT);
            case "int" -> Column.of(type, unsigned ? Column.Kind.LONG : Column.Kind.INT);
            case "bigint" -> Column.of(type, unsigned ? Column.Kind.UNSIGNED_LONG : Column.Kind.LONG);
            case "decimal" -> decimal(type, found.scale());
            case "uuid" -> Column.of(type, Column.Kind.NATIVE_UUID);
            case "binary" -> Column.of(type, Column.Kind.PADDED_BYTES, length).truncating();
            case "varbinary", "tinyblob", "blob", "mediumblob", "longblob" ->
                Column.of(type, Column.Kind.BYTES, length).truncating();
            case "char" ->
                text(found, Column.of(type, Column.Kind.PADDED_TEXT, length).truncating());
            case "varchar", "tinytext", "text", "mediumtext", "longtext" ->
                text(found, Column.of(type, Column.Kind.TEXT, length).truncating());
            default -> Column.other(type);
        };
    }

    private Column text(Described found, Column column) throws SQLException {
        boolean unicode = session.one(
                "SELECT @@character_set_client = 'utf8mb4' AND @@character_set_connection = 'utf8mb4'"
                        + " AND coalesce(@@character_set_results, 'utf8mb4') = 'utf8mb4'",
                row -> row.getBoolean(1));
        if (!unicode) {
            return column.doubting("the connection's character set is not utf8mb4, so keys change on their way");
        }
        String collation = String.valueOf(found.collation());
        Column held = column.holding(characters(collation));
        TextFold fold = MariaDbCollations.fold(session, version, collation);
        return fold == null ? held.doubting("its collation " + collation + " is not supported") : held.folding(fold);
    }

    private static IntPredicate characters(String collation) {
        return switch (collation.substring(0, collation.indexOf('_') + 1)) {
            case "utf8mb4_" -> c -> true;
            case "utf8mb3_", "utf8_" -> Character::isBmpCodePoint;
            case "latin1_" -> c -> c < 0x80 || (c >= 0xA0 && c <= 0xFF);
            default -> c -> c < 0x80;
        };
    }

    /** Some limits end a query early with only a warning. Its text may quote a key, so only the code is shown. */
    @Override
    void stream(String query, Rows rows) throws SQLException {
        boolean mysqlDriver = session.connection().getMetaData().getDriverName().startsWith("MySQL");
        try (Statement statement = session.statement()) {
            statement.setFetchSize(mysqlDriver ? Integer.MIN_VALUE : FETCH_SIZE);
            read(statement, query, rows);
            // A plain statement, because preparing one would clear the warnings.
            read(statement, "SHOW WARNINGS", warning -> {
                if (!warning.getString("Level").equals("Note")) {
                    throw new SQLException("the scan may be incomplete, because it raised warning "
                            + warning.getInt("Code") + ": change its SQL so that it raises none");
                }
            });
        }
    }

    /** MySQL's driver would send a UUID as a serialised Java object. */
    @Override
    void bind(PreparedStatement statement, int index, Object value) throws SQLException {
        super.bind(statement, index, value instanceof UUID ? value.toString() : value);
    }

    @Override
    boolean isMistake(SQLException e) {
        return super.isMistake(e) || e.getErrorCode() == SYNTAX_ERROR;
    }
}
