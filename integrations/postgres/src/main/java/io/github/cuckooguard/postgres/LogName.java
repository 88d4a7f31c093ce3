package io.github.cuckooguard.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cuckooguard.jdbc.SqlName;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/** A table and its key columns as the user typed them, and the name of their log, which is part of the format. */
final class LogName {
    /** The version of everything that the install script stores. */
    static final int FORMAT = 1;

    private static final Pattern QUOTED = Pattern.compile("\"((?:[^\"]|\"\")+)\"");
    /** Leaves room for the longest suffix, {@code _keylog_state}, in PostgreSQL's 63 bytes. */
    private static final int LONGEST_STEM = 50;

    private final SqlName table;
    private final List<SqlName> columns;

    LogName(String table, List<String> columns) {
        if (columns.isEmpty()) {
            throw new IllegalArgumentException("columns is empty: name the key's column of " + table);
        }
        this.table = SqlName.table(table);
        this.columns = columns.stream().map(SqlName::column).toList();
    }

    SqlName table() {
        return table;
    }

    List<SqlName> columns() {
        return columns;
    }

    /** Lower-case ASCII, and the same for every way to type the names. The log is in its table's schema. */
    String log() {
        var parts = new ArrayList<>(List.of(unquoted(table)));
        columns.forEach(column -> parts.add(unquoted(column)));
        String stem = String.join("_", parts).toLowerCase(Locale.ROOT);
        if (stem.length() > LONGEST_STEM || !stem.matches("[a-z0-9_]+")) {
            var checksum = new CRC32();
            checksum.update(stem.getBytes(UTF_8));
            String plain = stem.replaceAll("[^a-z0-9_]", "_");
            stem = plain.substring(0, Math.min(plain.length(), LONGEST_STEM - 9)) + "_"
                    + HexFormat.of().toHexDigits((int) checksum.getValue());
        }
        return stem + "_keylog";
    }

    /** The log's quoted name, with each spelling of the schema if one was typed. */
    List<String> logSpellings() {
        return table.postgresSpellings().stream()
                .map(spelling -> spelling.substring(0, lastPart(spelling).start()) + '"' + log() + '"')
                .distinct()
                .toList();
    }

    private static String unquoted(SqlName name) {
        return lastPart(name.postgresSpellings().get(0)).group(1).replace("\"\"", "\"");
    }

    private static MatchResult lastPart(String spelling) {
        return QUOTED.matcher(spelling).results().reduce((first, last) -> last).orElseThrow();
    }

    @Override
    public String toString() {
        return table + " ("
                + String.join(", ", columns.stream().map(SqlName::toString).toList()) + ")";
    }
}
