package io.github.cuckooguard.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** String keys. */
final class TextCodec implements Codec {
    private final Column column;
    private final TextFold fold;
    private final Object foldIdentity;

    TextCodec(Column column, @Nullable UnaryOperator<@Nullable String> normalizer) {
        this.column = column;
        this.fold = normalizer == null ? column.fold() : TextFold.EXACT.after(normalizer);
        this.foldIdentity = normalizer == null ? column.fold() : normalizer;
    }

    @Override
    public @Nullable Object read(ResultSet row, int index) throws SQLException {
        String text = row.getString(index);
        return text == null ? null : unpadded(text);
    }

    @Override
    public List<Object> spellings(Object key) {
        String text = (String) key;
        var spellings = new LinkedHashSet<Object>(List.of(text));
        if (text.codePointCount(0, text.length()) > column.size()) {
            spellings.add(unpadded(text.substring(0, text.offsetByCodePoints(0, column.size()))));
        }
        if (text.length() > column.size()) {
            // H2 counts UTF-16 units.
            spellings.add(unpadded(text.substring(0, column.size())));
        }
        spellings.add(unpadded(text));
        return List.copyOf(spellings);
    }

    private String unpadded(String text) {
        int end = text.length();
        while (column.kind() == Column.Kind.PADDED_TEXT && end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        return text.substring(0, end);
    }

    @Override
    public @Nullable Object fold(Object key) {
        return fold.apply(unpadded((String) key));
    }

    @Override
    public Object foldIdentity() {
        return foldIdentity;
    }
}
