package io.github.cuckooguard.postgres;

import io.github.cuckooguard.jdbc.SqlName;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An installed log that the catalogue shows to be readable, of a known format, and about the right columns.
 *
 * @param table the spelling of the table that exists. Each catch-up resolves it anew, as the loader's query does
 * @param schema quoted
 * @param serializable whether transactions are serializable unless they say otherwise
 */
record Installation(String table, String schema, boolean serializable) {
    static final String REPAIR = "Run the script from PostgresKeyLog.installSql as the table's owner.";

    private static final Pattern LABEL = Pattern.compile("Cuckoo Guard key log, format (\\d+)(.*)", Pattern.DOTALL);

    private static final String TABLE = """
            select t.relnamespace::regnamespace::text, to_json(t.relname)::text, l.oid::regclass::text,
              obj_description(l.oid, 'pg_class'), has_table_privilege(l.oid, 'select'), quote_ident(current_user)
            from pg_catalog.pg_class t
            left join pg_catalog.pg_class l on l.relnamespace = t.relnamespace and l.relname = ?::name
            where t.oid = to_regclass(?)""";

    /** The column's name, and its type with domains resolved. */
    private static final String COLUMN = """
            with recursive types (name, id) as (
              select attname, atttypid from pg_catalog.pg_attribute
              where attrelid = to_regclass(?) and attname = (parse_ident(?))[1]::name and attnum > 0
              union all
              select name, typbasetype from types join pg_catalog.pg_type on oid = id and typtype = 'd')
            select to_json(name)::text, typname::text from types join pg_catalog.pg_type on oid = id and typtype <> 'd'""";

    private record Server(boolean standby, boolean serializable) {}

    private record Table(
            String spelling,
            String schema,
            String json,
            @Nullable String log,
            @Nullable String label,
            boolean readable,
            String role) {
        static Table read(String spelling, ResultSet row) throws SQLException {
            return new Table(
                    spelling,
                    row.getString(1),
                    row.getString(2),
                    row.getString(3),
                    row.getString(4),
                    row.getBoolean(5),
                    row.getString(6));
        }
    }

    private record Column(String json, String type) {}

    /** Throws, saying what to repair, unless the log can be followed. */
    static Installation check(Link link, LogName name, KeyParser<?> parser) throws SQLException {
        Server server = link.query(
                        "select pg_is_in_recovery(), current_setting('transaction_isolation') = 'serializable'",
                        row -> new Server(row.getBoolean(1), row.getBoolean(2)))
                .get(0);
        require(!server.standby(), "The server is a standby. Give the feed a DataSource for the primary.");

        var tables = new ArrayList<Table>();
        for (String spelling : name.table().postgresSpellings()) {
            tables.addAll(link.query(TABLE, row -> Table.read(spelling, row), name.log(), spelling));
        }
        Table table = only(tables, "table " + name.table());
        require(table.log() != null, "There is no key log for " + name + ". " + REPAIR);
        Matcher label = LABEL.matcher(String.valueOf(table.label()));
        require(
                label.matches(),
                table.log() + " lacks the comment that marks a key log. Rename it, or drop it if it was one. "
                        + REPAIR);
        require(
                label.group(1).equals(String.valueOf(LogName.FORMAT)),
                "The key log " + table.log() + " has format " + label.group(1) + ", and this release reads only format "
                        + LogName.FORMAT + ". Upgrade cuckoo-guard-postgres.");

        var names = new ArrayList<>(List.of(table.json()));
        for (int i = 0; i < name.columns().size(); i++) {
            names.add(column(link, table, name.columns().get(i), parser.type(i)));
        }
        require(
                label.group(2).equals(", for [" + String.join(",", names) + "]"),
                table.log() + " is not the log of " + name + ": it is the " + table.label() + ". Check the names.");
        require(
                table.readable(),
                "The key log may not be read. Run: grant select on " + table.log() + " to " + table.role());
        return new Installation(table.spelling(), table.schema(), server.serializable());
    }

    private static String column(Link link, Table table, SqlName name, ValueType type) throws SQLException {
        var columns = new ArrayList<Column>();
        for (String spelling : name.postgresSpellings()) {
            columns.addAll(link.query(
                    COLUMN, row -> new Column(row.getString(1), row.getString(2)), table.spelling(), spelling));
        }
        Column column = only(columns, "column " + name + " in " + table.spelling());
        require(
                type.columnTypes().contains(column.type()),
                "Column " + name + " has the type " + column.type() + ", but the key log gives " + type.name()
                        + " keys only for "
                        + type.columnTypes().stream().sorted().toList()
                        + ". Choose another key class or column.");
        return column.json();
    }

    private static <T> T only(List<T> found, String what) throws SQLException {
        require(!found.isEmpty(), "There is no " + what + ". Check its spelling, its schema and the search path.");
        require(found.size() == 1, "There is more than one " + what + ". Put the exact name in double quotes.");
        return found.get(0);
    }

    private static void require(boolean condition, String problem) throws SQLException {
        if (!condition) {
            throw new SQLException(problem);
        }
    }
}
