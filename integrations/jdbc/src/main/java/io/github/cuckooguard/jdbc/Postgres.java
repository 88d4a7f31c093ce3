package io.github.cuckooguard.jdbc;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** PostgreSQL 12 and later. Every setting is local to the transaction, so a transaction pooler can sit in between. */
final class Postgres extends Database {
    /** The column's type with domains resolved, and its collation. */
    private static final String COLUMN = """
            WITH RECURSIVE types(id, modifier, collation_id) AS (
                SELECT atttypid, atttypmod, attcollation FROM pg_catalog.pg_attribute
                WHERE attrelid = pg_catalog.to_regclass(?) AND attname = ?
              UNION ALL
                SELECT d.typbasetype, greatest(modifier, d.typtypmod), collation_id
                FROM types JOIN pg_catalog.pg_type d ON d.oid = id AND d.typtype = 'd')
            SELECT CASE WHEN t.typnamespace = 'pg_catalog'::regnamespace OR t.typname = 'citext' THEN t.typname::text
                        ELSE '' END,
                   pg_catalog.format_type(id, modifier), modifier,
                   CASE WHEN NOT c.collisdeterministic THEN c.collname END, current_setting('server_encoding')
            FROM types JOIN pg_catalog.pg_type t ON t.oid = id AND t.typtype <> 'd'
            LEFT JOIN pg_catalog.pg_collation c ON c.oid = collation_id""";

    /** Has a row if the driver runs it in a named portal, as it does when it means to fetch in parts. */
    private static final String OWN_PORTAL =
            "SELECT 1 FROM pg_catalog.pg_cursors WHERE name <> '' AND statement = pg_catalog.current_query()";

    /** In other encodings, different Unicode strings can be stored alike. */
    private static final String ONE_TO_ONE_ENCODINGS = "UTF8|SQL_ASCII|LATIN\\d+|WIN\\d+";

    /** Gives servers that lower-case alike the same fold, by which an unaltered column is recognised. */
    private static final Map<Map<Integer, String>, TextFold> CITEXT_FOLDS = new ConcurrentHashMap<>();

    private record Described(
            String name,
            String type,
            int modifier,
            @Nullable String looseCollation,
            String encoding) {}

    Postgres(Session session) throws SQLException {
        super(session);
    }

    @Override
    void begin() throws SQLException {
        leaveOldTransaction();
        session.onClose(session.connection()::rollback);
        session.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED, READ ONLY");
        // With row_security off, a query that a policy would filter fails instead.
        session.execute("SET LOCAL row_security = off; SET LOCAL cursor_tuple_fraction = 1");
    }

    @Override
    boolean hasUncommittedWrites() throws SQLException {
        return session.one("SELECT pg_catalog.txid_current_if_assigned() IS NOT NULL", row -> row.getBoolean(1));
    }

    @Override
    @Nullable
    String lag() throws SQLException {
        return session.one("SELECT pg_catalog.pg_is_in_recovery()", row -> row.getBoolean(1)) ? "is a standby" : null;
    }

    @Override
    String bareName(String name) {
        return SqlName.asciiLowerCase(name);
    }

    @Override
    List<Table> find(Table spelling) throws SQLException {
        return session.list(
                "SELECT nspname, relname FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n"
                        + " ON n.oid = relnamespace WHERE c.oid = pg_catalog.to_regclass(?)",
                row -> new Table(row.getString(1), row.getString(2)),
                quote(spelling));
    }

    @Override
    List<String> columnNames(Table table) throws SQLException {
        return session.list(
                "SELECT attname FROM pg_catalog.pg_attribute WHERE attrelid = pg_catalog.to_regclass(?)"
                        + " AND attnum > 0 AND NOT attisdropped ORDER BY attnum",
                row -> row.getString(1),
                quote(table));
    }

    @Override
    Column column(Table table, String name) throws SQLException {
        Described found = session.one(
                COLUMN,
                row -> new Described(
                        row.getString(1), row.getString(2), row.getInt(3), row.getString(4), row.getString(5)),
                quote(table),
                name);
        String type = found.type();
        // A type modifier is offset by 4. That of a numeric holds the scale, with its sign, in the low 11 bits.
        int size = found.modifier() < 0 ? Column.UNLIMITED : found.modifier() - 4;
        return switch (found.name()) {
            case "int2", "int4" -> Column.of(type, Column.Kind.INT);
            case "int8" -> Column.of(type, Column.Kind.LONG);
            case "numeric" -> decimal(type, size == Column.UNLIMITED ? size : size << 21 >> 21);
            case "uuid" -> Column.of(type, Column.Kind.NATIVE_UUID);
            case "bytea" -> Column.of(type, Column.Kind.BYTES);
            case "text", "varchar", "citext" -> text(found, Column.of(type, Column.Kind.TEXT, size));
            case "bpchar" -> text(found, Column.of(type, Column.Kind.PADDED_TEXT, size));
            default -> Column.other(type);
        };
    }

    private Column text(Described found, Column column) throws SQLException {
        boolean citext = found.name().equals("citext");
        if (found.looseCollation() != null) {
            return column.doubting("its collation " + found.looseCollation() + " is nondeterministic");
        } else if (!found.encoding().matches(citext ? "UTF8" : ONE_TO_ONE_ENCODINGS)) {
            return column.doubting("this type is not supported in the encoding " + found.encoding());
        }
        if (citext) {
            return column.folding(citextFold());
        }
        return found.encoding().equals("UTF8") ? column : column.holding(c -> c < 0x80);
    }

    /**
     * citext compares what {@code lower} returns, which depends on the server's locale and Unicode version. So the
     * server lower-cases each character. The few results that depend on their neighbours (final sigma, and i with or
     * without a dot) are merged.
     */
    private TextFold citextFold() throws SQLException {
        Map<Integer, String> lowerCase = session
                .list(
                        "SELECT c, lower(chr(c)) FROM generate_series(1, 131071) c"
                                + " WHERE CASE WHEN c NOT BETWEEN 55296 AND 57343 THEN lower(chr(c)) <> chr(c) END",
                        row -> Map.entry(row.getInt(1), row.getString(2)))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        return CITEXT_FOLDS.computeIfAbsent(
                lowerCase,
                letters -> TextFold.byCharacter(
                        " ",
                        c -> letters.getOrDefault(c, Character.toString(c))
                                .replace('ς', 'σ')
                                .replace('ı', 'i')
                                .replace("\u0307", "")));
    }

    /** Unlike a false condition, this plans the query and so locks every partition. */
    @Override
    String withoutRows(String query) {
        return "SELECT * FROM (" + query + "\n) all_keys LIMIT 0";
    }

    /** A fetch size is the quicker way to stream, but some modes of the driver ignore it and need a declared cursor. */
    @Override
    void stream(String query, Rows rows) throws SQLException {
        try (Statement statement = session.statement()) {
            // The locks must precede the snapshot: to an older one, a truncated and reloaded table looks empty.
            statement.execute(withoutRows(query));
            statement.setFetchSize(FETCH_SIZE);
            if (read(statement, OWN_PORTAL, row -> {})) {
                read(statement, query, rows);
                return;
            }
            statement.execute("DECLARE cuckoo_guard_keys NO SCROLL CURSOR FOR " + query);
            boolean more = true;
            while (more) {
                more = read(statement, "FETCH " + FETCH_SIZE + " FROM cuckoo_guard_keys", rows);
            }
        }
    }

    /** Text is sent without a type, so that it is compared as the column's type: the widest equality a loader gets. */
    @Override
    void bind(PreparedStatement statement, int index, Object value) throws SQLException {
        if (value instanceof String) {
            statement.setObject(index, value, Types.OTHER);
        } else {
            super.bind(statement, index, value);
        }
    }
}
