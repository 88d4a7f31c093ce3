package io.github.cuckooguard.demo.flood;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A file of keys, one a line. Blank lines, and space around a key, are ignored. */
final class LookupFile {
    private static final long MAX_MEGABYTES = 100;
    private static final int QUOTED_CHARACTERS = 40;

    private LookupFile() {}

    /** Separate from parsing, so that a wrong path is reported before any work on the database. */
    static List<String> read(Path file) throws IOException {
        if (Files.isDirectory(file) || !Files.isReadable(file)) {
            throw new IOException("--lookups " + file + " is not a readable file.");
        }
        if (Files.size(file) > MAX_MEGABYTES * 1_000_000) {
            throw new IOException("--lookups " + file + " is over " + MAX_MEGABYTES + " MB; replay a part of it.");
        }
        try {
            String text = Files.readString(file);
            if (text.indexOf('\0') >= 0) {
                // UTF-16 with no byte-order mark can pass for UTF-8.
                throw new CharacterCodingException();
            }
            return text.replace("\uFEFF", "").lines().toList();
        } catch (CharacterCodingException e) {
            throw new IOException("--lookups " + file + " is not UTF-8 text; save it as UTF-8.", e);
        }
    }

    static <K> List<K> parse(Path file, List<String> lines, KeyKind<K> kind) {
        List<K> keys = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i).strip();
            if (line.isEmpty()) {
                continue;
            }
            try {
                keys.add(kind.parse().apply(line));
            } catch (IllegalArgumentException e) {
                String shown = line.length() > QUOTED_CHARACTERS ? line.substring(0, QUOTED_CHARACTERS) + "..." : line;
                throw new IllegalArgumentException(
                        "--lookups " + file + ", line " + (i + 1) + ": '" + shown + "' is not " + kind.description()
                                + ", as the table's keys are. Give one key a line, with no header.",
                        e);
            }
        }
        if (keys.isEmpty()) {
            throw new IllegalArgumentException("--lookups " + file + " holds no keys. Give one key a line.");
        }
        return keys;
    }
}
