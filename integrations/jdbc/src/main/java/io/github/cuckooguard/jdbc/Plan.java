package io.github.cuckooguard.jdbc;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * A description checked against the database.
 *
 * @param containsSql returns a row if the key exists
 */
record Plan(String scanSql, String containsSql, List<Codec> codecs) {
    /** Reads the catalogue, and teaches each part of the key its column's equality. */
    static Plan make(Database database, Description keys, List<KeyPart> parts) throws SQLException {
        var labels = new ArrayList<String>();
        var columns = new ArrayList<Column>();
        String scanSql = keys.scanSql();
        String containsSql = keys.containsSql();
        if (keys.table() != null) {
            Table table = Names.table(database, keys.table());
            var quoted = new ArrayList<String>();
            for (SqlName typed : keys.columns()) {
                String name = Names.column(database, table, typed);
                labels.add("column " + table + "." + name);
                columns.add(database.column(table, name));
                quoted.add(database.quote(name));
            }
            String from = " FROM " + database.quote(table);
            // The line break ends a comment in the filter.
            String filter = keys.filter() == null ? "" : " (" + keys.filter() + "\n)";
            if (scanSql == null) {
                scanSql = "SELECT " + String.join(", ", quoted) + from + (filter.isEmpty() ? "" : " WHERE" + filter);
            }
            if (containsSql == null) {
                containsSql = "SELECT 1" + from + " WHERE "
                        + quoted.stream().map(name -> name + " = ?").collect(Collectors.joining(" AND "))
                        + (filter.isEmpty() ? "" : " AND" + filter);
            }
        }
        Objects.requireNonNull(scanSql);
        if (keys.scanSql() != null || keys.filter() != null) {
            List<Column> selected = selectedColumns(database, keys, scanSql, parts.size());
            for (int i = columns.size(); i < selected.size(); i++) {
                labels.add("column " + (i + 1) + " of scanSql");
                columns.add(selected.get(i));
            }
        }

        var codecs = new ArrayList<Codec>();
        for (int i = 0; i < parts.size(); i++) {
            Column column = withDoubts(database, keys, columns.get(i), parts.get(i));
            codecs.add(parts.get(i).bind(labels.get(i), column, keys));
        }
        return new Plan(scanSql, Objects.requireNonNull(containsSql), codecs);
    }

    private static List<Column> selectedColumns(Database database, Description keys, String scanSql, int expected)
            throws SQLException {
        String setting = keys.scanSql() == null ? "where(" + keys.filter() + ")" : "scanSql(" + scanSql + ")";
        List<Column> selected = blaming(setting, database, ignored -> database.resultColumns(scanSql));
        if (selected.size() != expected) {
            throw new RefusedKeyException(setting + " returns " + selected.size() + " columns: select the " + expected
                    + " of the key, in order");
        }
        return selected;
    }

    /** Has the database parse the query for one key, without running it. */
    void checkContainsSql(Database database) throws SQLException {
        blaming("containsSql(" + containsSql + ")", database, ignored -> {
            try (var statement =
                    database.session.prepare("SELECT CASE WHEN 1 = 0 THEN EXISTS (" + containsSql + "\n) END")) {
                for (int i = 1; i <= codecs.size(); i++) {
                    statement.setObject(i, null);
                }
                return statement.execute();
            }
        });
    }

    /** Turns a mistake in the user's SQL into a refusal. */
    private static <T> T blaming(String setting, Database database, Job.Work<T> work) throws SQLException {
        try {
            return work.run(database);
        } catch (SQLException e) {
            if (database.isMistake(e)) {
                throw new RefusedKeyException(setting + " is not valid here: " + e.getMessage(), e);
            }
            throw e;
        }
    }

    private static Column withDoubts(Database database, Description keys, Column column, KeyPart part)
            throws SQLException {
        String doubt = database.doubt();
        if (doubt == null && keys.containsSql() != null && column.kind().isText() && part.keyClass() == String.class) {
            doubt = "it is not known how containsSql compares text";
        }
        return doubt == null ? column : column.doubting(doubt);
    }
}
