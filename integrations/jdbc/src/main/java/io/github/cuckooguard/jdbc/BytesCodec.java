package io.github.cuckooguard.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binary keys. A fixed-length column pads what it stores with zeros. */
final class BytesCodec implements Codec {
    private final boolean padded;
    private final int length;
    private final int cutAt;

    BytesCodec(Column column) {
        this.padded = column.kind() == Column.Kind.PADDED_BYTES;
        this.length = column.size();
        this.cutAt = column.cutAt();
    }

    @Override
    public @Nullable Object read(ResultSet row, int index) throws SQLException {
        return row.getBytes(index);
    }

    @Override
    public List<Object> spellings(Object key) {
        byte[] bytes = (byte[]) key;
        boolean changed = bytes.length > cutAt || (padded && bytes.length < length);
        return changed ? List.of(bytes, Arrays.copyOf(bytes, length)) : List.of(key);
    }

    @Override
    public Object fold(Object key) {
        byte[] bytes = (byte[]) key;
        int end = Math.min(bytes.length, cutAt);
        while (padded && end > 0 && bytes[end - 1] == 0) {
            end--;
        }
        return end == bytes.length ? bytes : Arrays.copyOf(bytes, end);
    }

    @Override
    public Object foldIdentity() {
        return List.of(padded, cutAt);
    }
}
