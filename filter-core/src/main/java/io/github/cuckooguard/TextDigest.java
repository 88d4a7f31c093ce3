package io.github.cuckooguard;

import com.dynatrace.hash4j.hashing.Hasher64;

/**
 * Hashes text without allocating. Reading a string one character at a time is slow, so longer text that fits in a byte
 * a character is copied out at once and hashed as bytes. The text alone decides which way it goes.
 */
final class TextDigest {
    private static final int SHORTEST_COPIED = 16;
    private static final int LONGEST_COPIED = 512;
    private static final ThreadLocal<byte[]> BUFFER = ThreadLocal.withInitial(() -> new byte[LONGEST_COPIED]);

    private TextDigest() {}

    static long of(String text, Hasher64 hasher) {
        int length = text.length();
        return length < SHORTEST_COPIED || length > LONGEST_COPIED || !isLatin1(text)
                ? hasher.hashCharsToLong(text)
                : ofCopy(text, hasher);
    }

    // The compiler drops this loop for a string that is stored as Latin-1.
    private static boolean isLatin1(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0xff) {
                return false;
            }
        }
        return true;
    }

    @SuppressWarnings("deprecation") // It drops the high bytes, which are zero here.
    private static long ofCopy(String text, Hasher64 hasher) {
        byte[] buffer = BUFFER.get();
        text.getBytes(0, text.length(), buffer, 0);
        // Inverted, or it would match the text that has these bytes in pairs.
        return ~hasher.hashBytesToLong(buffer, 0, text.length());
    }
}
