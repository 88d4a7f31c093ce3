package io.github.cuckooguard.jdbc;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;

/** Seeded keys, each with spellings that some database takes for the same key. */
final class Lookalikes {
    private static final String[][] LETTERS = {
        {"a", "A", "á", "Ä", "a\u0301", "ａ", "𝐀", "ª", "å"},
        {"ae", "æ", "Æ", "ä", "AE"},
        {"ss", "ß", "s", "ẞ", "ſ", "S", "SS"},
        {"i", "I", "ı", "İ", "i\u0307", "í", "y"},
        {"k", "K", "\u212A"},
        {"o", "ø", "Ö", "oe", "œ"},
        {"u", "ü", "y", "v", "ue", "Ü"},
        {"σ", "ς", "Σ"},
        {"й", "и\u0306", "Й", "и", "И"},
        {"l", "l·", "ŀ", "L", "ł"},
        {"เก", "กเ"},
        {"7", "٧", "７", "⁷", "07"},
        {"😀", "😁", "\uFFFD", "𠀀", "?"},
        {"?", "\uD800", "\uDC00", "c", "中"},
        {"𐐀", "𐐨"},
        {"丽", "\uD87E\uDC00", "か", "カ", "が"},
        {"가", "\u1100\u1161"},
        {"ffi", "ﬃ", "FFI"},
        {"-", "", " ", "_", "\u00A0", "\u3000"},
        {"", "\u200B", "\u0001", "\u00AD", "\uDB40\uDC41", "\0", "\0x", "\0y"},
        {"€", "\u0080", "?"}
    };
    private static final String[] ENDINGS = {
        "", "", "", "", " ", "  ", "\t", "\u00A0", " \u200B", " ".repeat(30), "\n".repeat(30), "-and-a-long-tail"
    };

    private Lookalikes() {}

    /** Spellings of the nth key. They start with n, so that one key's form cannot hide the lack of another's. */
    static List<Object> of(Class<?> keyClass, int n, Random random) {
        long shape = random.nextLong();
        var spellings = new ArrayList<Object>();
        for (int i = 0; i < (keyClass == String.class || keyClass == BigDecimal.class ? 8 : 3); i++) {
            spellings.add(spelling(keyClass, n, new Random(shape), random));
        }
        return spellings;
    }

    private static Object spelling(Class<?> keyClass, int n, Random same, Random varying) {
        if (keyClass == String.class) {
            var text = new StringBuilder(n + (varying.nextInt(4) == 0 ? "Z" : "z"));
            for (int length = 1 + same.nextInt(2); length > 0; length--) {
                String[] letters = LETTERS[same.nextInt(LETTERS.length)];
                text.append(letters[varying.nextInt(1 + varying.nextInt(letters.length))]);
            }
            return text + ENDINGS[varying.nextInt(ENDINGS.length)];
        } else if (keyClass == byte[].class) {
            return Arrays.copyOf(new byte[] {(byte) n, (byte) same.nextInt(), ' '}, 2 + varying.nextInt(4));
        } else if (keyClass == UUID.class) {
            // Some versions of MariaDB accept only the standard variant.
            return UUID.nameUUIDFromBytes(new byte[] {(byte) n});
        } else if (keyClass == BigDecimal.class) {
            BigDecimal value = BigDecimal.valueOf((n - 50) * 1000L + (long) same.nextInt(2) * same.nextInt(1000), 3);
            return varying.nextInt(4) == 0
                    ? value.add(BigDecimal.ONE.movePointLeft(2 + varying.nextInt(45)))
                    : value.stripTrailingZeros().multiply(BigDecimal.ONE.setScale(varying.nextInt(4)));
        }
        long[] edges = {0, -1, 7, Long.MIN_VALUE, Long.MAX_VALUE, Integer.MIN_VALUE, 0xFFFF_FFFFL, (1L << 53) + 1};
        long value =
                (n < edges.length ? edges[n] : same.nextLong() >> same.nextInt(64)) + (n < 3 ? 0 : varying.nextInt(2));
        if (keyClass == BigInteger.class) {
            return new BigInteger(Long.toUnsignedString(value));
        }
        return keyClass == Long.class
                ? (Object) value
                : keyClass == Integer.class ? (Object) (int) value : (Object) (short) value;
    }

    /** A plain key that is like none of the others, unless by chance. */
    static Object stranger(Class<?> keyClass, Random random) {
        int n = 1000 + random.nextInt(30_000);
        return Map.<Class<?>, Object>of(
                        String.class,
                        "Us" + Integer.toString(n, 36),
                        byte[].class,
                        new byte[] {1, (byte) n, (byte) (n >> 8), 1},
                        UUID.class,
                        UUID.nameUUIDFromBytes(new byte[] {(byte) n, (byte) (n >> 8)}),
                        BigDecimal.class,
                        BigDecimal.valueOf(n),
                        BigInteger.class,
                        BigInteger.valueOf(n),
                        Long.class,
                        (long) n,
                        Integer.class,
                        n,
                        Short.class,
                        (short) n)
                .get(keyClass);
    }
}
