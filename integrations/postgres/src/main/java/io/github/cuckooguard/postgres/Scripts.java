package io.github.cuckooguard.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.cuckooguard.jdbc.SqlName;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fills in the SQL scripts. A user's names enter them only as string literals, which the server quotes. */
final class Scripts {
    private static final Pattern PLACEHOLDER = Pattern.compile("@([a-z_]+)@");
    /** A dollar sign could end the script's own quotes or start a Flyway placeholder. */
    private static final Pattern ESCAPED = Pattern.compile("[$\\\\\\p{Cntrl}]");

    private Scripts() {}

    /** Without {@code filterColumns} every update is logged. */
    static String install(LogName name, @Nullable List<SqlName> filterColumns) {
        var columns = new ArrayList<String>();
        name.columns().forEach(column -> columns.add("(true, " + array(column.postgresSpellings()) + ")"));
        if (filterColumns != null) {
            filterColumns.forEach(column -> columns.add("(false, " + array(column.postgresSpellings()) + ")"));
        }
        return fill(
                "install.sql",
                Map.of(
                        "table", array(name.table().postgresSpellings()),
                        "log", literal(name.log()),
                        "columns", String.join(", ", columns),
                        "logs_every_update", String.valueOf(filterColumns == null)));
    }

    static String uninstall(LogName name) {
        return fill(
                "uninstall.sql",
                Map.of(
                        "table", array(name.table().postgresSpellings()),
                        "log", literal(name.log()),
                        "qualified_log", array(name.logSpellings())));
    }

    private static String fill(String script, Map<String, String> values) {
        String template = resource(script)
                .replace("@remove@", resource("remove.sql").stripTrailing())
                .replace("@format@", String.valueOf(LogName.FORMAT));
        return PLACEHOLDER
                .matcher(template)
                .replaceAll(match -> Matcher.quoteReplacement(requireNonNull(values.get(match.group(1)))));
    }

    private static String array(List<String> texts) {
        return texts.stream().map(Scripts::literal).collect(joining(", ", "array[", "]"));
    }

    private static String literal(String text) {
        String escaped = ESCAPED.matcher(text)
                .replaceAll(match -> "\\\\x%02x".formatted((int) match.group().charAt(0)));
        return (escaped.equals(text) ? "'" : "E'") + escaped.replace("'", "''") + "'";
    }

    private static String resource(String name) {
        try (InputStream in = requireNonNull(Scripts.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
