package io.github.cuckooguard.jdbc;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The name of a table or column as a user types it: {@code product}, {@code shop.product}, {@code Product} or
 * {@code "Order Lines"}.
 *
 * <p>A part in double quotes or backticks means exactly that spelling. A bare part means either what it would in SQL or
 * its spelling as typed, whichever exists; if both do, the name is ambiguous.
 */
public final class SqlName {
    private static final String QUOTED = "\"(?:[^\"]|\"\")+\"|`(?:[^`]|``)+`";
    private static final String PART = "(" + QUOTED + "|[^.\"`\\s][^.\"`]*?)";
    private static final Pattern TABLE = Pattern.compile("(?:" + PART + "\\s*\\.\\s*)?" + PART);
    private static final Pattern COLUMN = Pattern.compile("(" + QUOTED + "|[^\"`]+)");

    private final List<String> parts;

    private SqlName(List<String> parts) {
        this.parts = parts;
    }

    /**
     * Reads {@code table} or {@code schema.table}.
     *
     * @throws IllegalArgumentException if the text is neither
     */
    public static SqlName table(String text) {
        return parse(TABLE, text, "table", "write product or shop.product");
    }

    /**
     * Reads the name of one column.
     *
     * @throws IllegalArgumentException if the text is empty or its quotes do not match
     */
    public static SqlName column(String text) {
        return parse(COLUMN, text, "column", "write one name, such as id");
    }

    private static SqlName parse(Pattern pattern, String text, String setting, String example) {
        Matcher match = pattern.matcher(text.strip());
        if (text.indexOf('\0') >= 0 || !match.matches()) {
            throw new IllegalArgumentException(setting + " '" + text + "' is not a name: " + example
                    + ", and put a name that holds a dot or a quote in double quotes");
        }
        var parts = new ArrayList<String>();
        for (int group = 1; group <= match.groupCount(); group++) {
            if (match.group(group) != null) {
                parts.add(match.group(group));
            }
        }
        return new SqlName(parts);
    }

    /**
     * Everything that this name can mean on PostgreSQL, quoted for use in SQL or as the argument of {@code to_regclass}
     * or {@code parse_ident}. Exactly one must exist.
     */
    public List<String> postgresSpellings() {
        return spellings(SqlName::asciiLowerCase).stream()
                .map(spelling -> quote(spelling, "\""))
                .toList();
    }

    /** Every meaning as a list of unquoted parts, given what the database does to a bare name. */
    List<List<String>> spellings(UnaryOperator<String> bare) {
        return Combinations.of(parts.stream()
                .map(part -> isQuoted(part)
                        ? List.of(unquote(part))
                        : Stream.of(bare.apply(part), part).distinct().toList())
                .toList());
    }

    /** Whether this is a bare name that differs from the given one in case at most. */
    boolean matchesIgnoringCase(String name) {
        return toString().equalsIgnoreCase(name);
    }

    static String quote(List<String> parts, String quote) {
        return String.join(
                ".",
                parts.stream()
                        .map(part -> quote + part.replace(quote, quote + quote) + quote)
                        .toList());
    }

    static String asciiLowerCase(String name) {
        var lower = new StringBuilder(name.length());
        name.chars().forEach(c -> lower.append((char) (c < 128 ? Character.toLowerCase(c) : c)));
        return lower.toString();
    }

    private static boolean isQuoted(String part) {
        return part.startsWith("\"") || part.startsWith("`");
    }

    private static String unquote(String part) {
        String quote = part.substring(0, 1);
        return part.substring(1, part.length() - 1).replace(quote + quote, quote);
    }

    /** The name as it was typed. */
    @Override
    public String toString() {
        return String.join(".", parts);
    }
}
