package io.github.cuckooguard.jdbc;

import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;

/** Finds the table or column that a typed name means. */
final class Names {
    private Names() {}

    /** A missing table is an {@link SQLException} and no refusal, because a migration may be about to create it. */
    static Table table(Database database, SqlName name) throws SQLException {
        var found = new LinkedHashSet<Table>();
        for (List<String> parts : name.spellings(database::bareName)) {
            found.addAll(
                    database.find(new Table(parts.size() == 2 ? parts.get(0) : null, parts.get(parts.size() - 1))));
        }
        if (found.isEmpty()) {
            throw new SQLException(
                    "table " + name + " was not found: create it, or check its spelling, its schema and the"
                            + " privileges of the database user",
                    "42S02");
        }
        return only(List.copyOf(found), "table " + name);
    }

    static String column(Database database, Table table, SqlName name) throws SQLException {
        List<String> columns = database.columnNames(table);
        List<List<String>> spellings = name.spellings(database::bareName);
        List<String> found = columns.stream()
                .filter(column -> spellings.contains(List.of(column)))
                .toList();
        if (found.isEmpty()) {
            found = columns.stream().filter(name::matchesIgnoringCase).toList();
        }
        if (found.isEmpty()) {
            throw new RefusedKeyException(
                    "table " + table + " has no column " + name + ": choose one of " + String.join(", ", columns));
        }
        return only(found, "column " + name + " of " + table);
    }

    private static <T> T only(List<T> found, String what) {
        if (found.size() > 1) {
            throw new RefusedKeyException(
                    what + " could mean any of " + found + ": put the exact name in double quotes");
        }
        return found.get(0);
    }
}
