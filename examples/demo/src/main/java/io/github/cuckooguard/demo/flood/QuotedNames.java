package io.github.cuckooguard.demo.flood;

import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Quotes a name from the command line, so that it stays a name in the demo's own SQL. */
final class QuotedNames {
    private static final Pattern PART = Pattern.compile("\"([^\"`]+)\"|`([^\"`]+)`|([^.\"`]+)");
    private static final Pattern NAME = Pattern.compile("(?:" + PART + ")(?:\\.(?:" + PART + "))?");

    private QuotedNames() {}

    /** What the name can mean: first as the database reads it in SQL, then exactly as it was typed. */
    static List<String> of(String option, String name, DatabaseMetaData database) throws SQLException {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(option + " '" + name
                    + "' is not a name. Give one such as product, shop.product or \"Order Lines\".");
        }
        String quote = database.getIdentifierQuoteString();
        StringJoiner asInSql = new StringJoiner(quote + "." + quote, quote, quote);
        StringJoiner asTyped = new StringJoiner(quote + "." + quote, quote, quote);
        for (Matcher part = PART.matcher(name); part.find(); ) {
            boolean bare = part.group(3) != null;
            String text = bare
                    ? part.group().strip()
                    : part.group().substring(1, part.group().length() - 1);
            asInSql.add(bare ? folded(text, database) : text);
            asTyped.add(text);
        }
        return Stream.of(asInSql.toString(), asTyped.toString()).distinct().toList();
    }

    private static String folded(String name, DatabaseMetaData database) throws SQLException {
        if (database.storesUpperCaseIdentifiers()) {
            return name.toUpperCase(Locale.ROOT);
        }
        return database.storesLowerCaseIdentifiers() ? name.toLowerCase(Locale.ROOT) : name;
    }
}
