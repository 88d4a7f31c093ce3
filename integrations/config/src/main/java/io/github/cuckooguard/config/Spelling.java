package io.github.cuckooguard.config;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds what a carelessly typed name was meant to be. */
public final class Spelling {
    private static final Pattern OUTER_SPACES = Pattern.compile("^[\\h\\v]+|[\\h\\v]+$");

    private Spelling() {}

    /** Unlike {@link String#strip}, also drops the no-break spaces of text copied from a web page. */
    public static String trim(String typed) {
        return OUTER_SPACES.matcher(typed).replaceAll("");
    }

    /** The candidate that the fewest edits reach from {@code typed}, ignoring case; empty if there are none. */
    public static Optional<String> nearest(String typed, Collection<String> candidates) {
        return candidates.stream()
                .min(Comparator.<String>comparingInt(candidate -> distance(typed, candidate))
                        .thenComparing(Comparator.naturalOrder()));
    }

    /** The number of inserted, dropped or replaced characters between two names, ignoring case. */
    public static int distance(String first, String second) {
        String a = first.toLowerCase(Locale.ROOT);
        String b = second.toLowerCase(Locale.ROOT);
        int[] row = new int[b.length() + 1];
        for (int j = 0; j < row.length; j++) {
            row[j] = j;
        }
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j < row.length; j++) {
                int replace = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replace, 1 + Math.min(row[j], row[j - 1]));
            }
        }
        return row[b.length()];
    }
}
