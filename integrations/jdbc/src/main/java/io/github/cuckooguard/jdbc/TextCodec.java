package io.github.cuckooguard.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** String keys. */
final class TextCodec implements Codec {
    private final Column column;
    private final TextFold fold;
    private final Object foldIdentity;
    private final int formLength;

    /** @param first the column as it was first seen, since forms must not change when it is widened */
    TextCodec(Column column, Column first, @Nullable UnaryOperator<@Nullable String> normalizer) {
        this.column = column;
        this.fold = normalizer == null ? column.fold() : TextFold.EXACT.after(normalizer);
        this.foldIdentity = normalizer == null ? column.fold() : normalizer;
        this.formLength = normalizer == null ? first.cutAt() : Column.UNLIMITED;
    }

    @Override
    public @Nullable Object read(ResultSet row, int index) throws SQLException {
        String text = row.getString(index);
        return text == null ? null : unpadded(text);
    }

    /** A database rejects text that its column cannot hold, or stores something else in its place. */
    @Override
    public boolean canAsk(Object key) {
        String text = (String) key;
        int count = 0;
        for (int at = 0; at < text.length(); count++) {
            int c = text.codePointAt(at);
            if (c == 0
                    || Character.getType(c) == Character.SURROGATE
                    || !column.characters().test(c)) {
                return false;
            }
            at += Character.charCount(c);
        }
        // H2 counts UTF-16 units, and drops the spaces beyond its limit.
        return count <= column.size() && (text.length() <= column.size() || !text.endsWith(" "));
    }

    @Override
    public List<Object> spellings(Object key) {
        String stored = unpadded((String) key);
        return stored.equals(key) ? List.of(key) : List.of(key, stored);
    }

    private String unpadded(String text) {
        int end = text.length();
        while (column.kind() == Column.Kind.PADDED_TEXT && end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        return text.substring(0, end);
    }

    /**
     * Where a write can be cut short, the form is cut and not the key, because a key that is too long may still equal a
     * row: {@code strasse} finds {@code straße}. If that does not give it the form of what would be stored, it has none.
     */
    @Override
    public @Nullable Object fold(Object key) {
        String text = (String) key;
        String form = form(text);
        int limit = column.cutAt();
        if (form == null || text.length() <= limit || text.codePointCount(0, text.length()) <= limit) {
            return form;
        }
        return form.equals(form(text.substring(0, text.offsetByCodePoints(0, limit)))) ? form : null;
    }

    private @Nullable String form(String text) {
        String form = fold.apply(unpadded(text));
        return form == null || formLength == Column.UNLIMITED
                ? form
                : form.substring(0, Math.min(form.length(), formLength)).stripTrailing();
    }

    @Override
    public Object foldIdentity() {
        return foldIdentity;
    }
}
