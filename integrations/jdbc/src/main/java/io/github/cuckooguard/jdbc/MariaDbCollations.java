package io.github.cuckooguard.jdbc;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Learns a collation from the server. Two strings are equal when their sequences of weights are, padding aside. In the
 * allowed collations a string's weights are those of its characters in turn, so the server is asked once for the weights
 * of every character. Any function of that sequence is a sound fold; this one keeps lower-case ASCII as it is.
 */
final class MariaDbCollations {
    /** Collations with one level of weights and no rule that spans characters. */
    private static final Pattern SIMPLE = Pattern.compile("(utf8|utf8mb3|utf8mb4)_(general|general_mysql500|unicode"
            + "|unicode_520|swedish|german2|spanish|polish|turkish)(_nopad)?_ci"
            + "|latin1_(swedish|general|german1|german2|spanish)(_nopad)?_c[is]|ascii_general(_nopad)?_ci"
            + "|(utf8|utf8mb3|latin1|ascii)(_nopad)?_bin");
    /** Each is finer than its accent- and case-insensitive sibling, which is learned in its place. */
    private static final Pattern LEVELLED = Pattern.compile("(utf8mb[34]_(?:uca1400|0900))(_nopad)?_a[is]_c[is]");

    private static final Pattern EXACT = Pattern.compile("utf8mb4(_nopad|_0900)?_bin");

    /**
     * First and last code points of the ranges that take part in the contractions of Unicode's default table, where two
     * characters weigh other than their sum: и with a breve is й. Their weights are left out of every form.
     */
    private static final int[] CONTRACTING = {
        0xB7, 0xB7, 0x387, 0x387, 0x438, 0x439, 0x622, 0x627, 0x648, 0x648, 0x64A, 0x64A, 0x9BE, 0x9D7, 0xB3E, 0xB57,
        0xB92, 0xB94, 0xBBE, 0xBD7, 0xC46, 0xC56, 0xCBF, 0xCD6, 0xD3E, 0xD57, 0xDCA, 0xDDF, 0xE32, 0xE33, 0xE40, 0xE44,
        0xE4D, 0xE4D, 0xEB2, 0xEB3, 0xEC0, 0xEC4, 0xECD, 0xECD, 0xF71, 0xF81, 0xFB2, 0xFB3, 0x1025, 0x1026, 0x102E,
        0x102E, 0x19B5, 0x19BA, 0x1B05, 0x1B12, 0x1B35, 0x1B43, 0xAAB5, 0xAABC, 0x11127, 0x11132, 0x1133E, 0x11357,
        0x114B0, 0x114BE, 0x115AF, 0x115BB, 0x11930, 0x11938
    };

    /** The server cuts any of these off a write that is too long. */
    private static final String PADDING = " \t\n\u000B\f\r\u00A0";

    /**
     * Beyond the first two planes, characters are ignorable, or all weigh alike, or have a weight computed from a code
     * point beyond those planes. Such weights are left out, so this one character stands for all of them.
     */
    private static final int FAR = 0x20000;
    /** The exceptions: ideographs that duplicate others. */
    private static final int DUPLICATES = 0x2F800;

    private static final int DUPLICATES_COUNT = 0x400;
    private static final int SLOTS = FAR + 1 + DUPLICATES_COUNT;

    private static final TextFold BINARY = forDriver(TextFold.byCharacter(PADDING, Character::toString));
    private static final Map<List<String>, TextFold> LEARNED = new ConcurrentHashMap<>();

    private MariaDbCollations() {}

    /** The collation's fold, which is the same object each time; or null if it is not allowed. */
    static @Nullable TextFold fold(Session session, String version, String collation) throws SQLException {
        Matcher levelled = LEVELLED.matcher(collation);
        boolean contracts = levelled.matches();
        if (!contracts && !SIMPLE.matcher(collation).matches()) {
            return EXACT.matcher(collation).matches() ? BINARY : null;
        }
        String learned = contracts ? levelled.group(1) + "_ai_ci" : collation;
        // A collation never changes under its name, since indexes depend on it.
        List<String> key = List.of(version.contains("MariaDB") ? "MariaDB" : "MySQL", learned);
        if (!LEARNED.containsKey(key)) {
            LEARNED.putIfAbsent(key, fold(weights(session, learned), contracts));
        }
        return LEARNED.get(key);
    }

    /** MariaDB's driver sends a final high surrogate as "c" or as "?", depending on its settings. */
    private static TextFold forDriver(TextFold fold) {
        return fold.after(
                key -> !key.isEmpty() && Character.isHighSurrogate(key.charAt(key.length() - 1)) ? null : key);
    }

    private static int slot(int c) {
        return c >= DUPLICATES && c < DUPLICATES + DUPLICATES_COUNT ? FAR + 1 + c - DUPLICATES : Math.min(c, FAR);
    }

    /** Each character's weights, one {@code char} for each. */
    private static String[] weights(Session session, String collation) throws SQLException {
        String charset = collation.substring(0, collation.indexOf('_'));
        int width = charset.startsWith("utf8") ? 2 : 1;
        // A digit follows each character, so that a space is not taken for padding.
        String query = "SELECT c, WEIGHT_STRING(CONVERT(CONCAT(CHAR(c USING utf32), '0') USING " + charset
                + ") COLLATE " + collation + ") FROM (SELECT a.n * 4096 + b.n * 64 + d.n AS c FROM " + numbers(48)
                + " a, " + numbers(64) + " b, " + numbers(64) + " d) codes WHERE c < 55296 OR c BETWEEN 57344 AND "
                + FAR + " OR c BETWEEN " + DUPLICATES + " AND " + (DUPLICATES + DUPLICATES_COUNT - 1);
        var weights = new String[SLOTS];
        try (Statement statement = session.statement()) {
            Database.read(statement, query, row -> weights[slot(row.getInt(1))] = units(row.getBytes(2), width));
        }
        for (int slot = 0; slot < SLOTS; slot++) {
            if (slot >= Character.MIN_SURROGATE && slot <= Character.MAX_SURROGATE) {
                weights[slot] = "";
            } else if (weights[slot] == null) {
                throw new SQLException("the server gave only some weights of collation " + collation);
            }
        }
        return weights;
    }

    private static String numbers(int count) {
        return IntStream.range(0, count)
                .mapToObj(n -> "SELECT " + n + " AS n")
                .collect(Collectors.joining(" UNION ALL ", "(", ")"));
    }

    /** Leaves out the digit, and halves or drops the pairs of weights that are computed from a code point. */
    private static String units(byte[] bytes, int width) {
        var units = new StringBuilder();
        int end = bytes.length - width;
        for (int at = 0; at < end; at += width) {
            if (width == 2 && bytes[at] == (byte) 0xFB && at + width < end) {
                boolean far = (bytes[at + 1] & 0x3F) >= FAR >> 15;
                at += width;
                if (far) {
                    continue;
                }
            }
            units.append((char) (width == 1 ? bytes[at] & 0xFF : (bytes[at] & 0xFF) << 8 | (bytes[at + 1] & 0xFF)));
        }
        return units.toString();
    }

    private static TextFold fold(String[] weights, boolean contracts) {
        var dropped = new BitSet();
        for (int range = 0; contracts && range < CONTRACTING.length; range += 2) {
            for (int c = CONTRACTING[range]; c <= CONTRACTING[range + 1]; c++) {
                weights[c].chars().forEach(dropped::set);
            }
        }
        // A weight is written as the last ASCII character that has it, which is the lower-case one.
        var ascii = new HashMap<Character, Character>();
        for (char c = 0; c < 128; c++) {
            if (weights[c].length() == 1) {
                ascii.put(weights[c].charAt(0), c);
            }
        }
        var forms = new StringBuilder();
        var starts = new int[SLOTS + 1];
        for (int slot = 0; slot < SLOTS; slot++) {
            for (int i = 0; i < weights[slot].length(); i++) {
                char weight = weights[slot].charAt(i);
                if (!dropped.get(weight)) {
                    forms.append(ascii.getOrDefault(weight, weight < 128 ? (char) (weight + 128) : weight));
                }
            }
            starts[slot + 1] = forms.length();
        }
        String all = forms.toString();
        return forDriver(TextFold.byCharacter(PADDING, c -> all.substring(starts[slot(c)], starts[slot(c) + 1])));
    }
}
