package io.github.cuckooguard.jdbc;

import java.nio.ByteBuffer;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** UUID keys, held in a column of a UUID type, as text with dashes, or as 16 bytes. */
final class UuidCodec implements Codec {
    private final boolean binary;
    private final boolean text;

    UuidCodec(Column column) {
        this.binary = column.kind().keyClass() == byte[].class;
        this.text = !binary && column.kind() != Column.Kind.NATIVE_UUID;
    }

    @Override
    public @Nullable Object read(ResultSet row, int index) throws SQLException {
        if (binary) {
            byte[] bytes = row.getBytes(index);
            return bytes == null ? null : fromBytes(bytes);
        }
        String value = row.getString(index);
        return value == null ? null : fromText(value.strip());
    }

    // A value of another shape shows that the loader spells UUIDs in some other way, so skipping it is not safe.
    private static UUID fromText(String value) throws SQLException {
        try {
            if (value.length() == 36) {
                return UUID.fromString(value);
            }
        } catch (IllegalArgumentException ignored) {
            // Its message would show the key.
        }
        throw new SQLDataException("a key is not a UUID of 36 characters: use String keys for this column");
    }

    private static UUID fromBytes(byte[] bytes) throws SQLException {
        if (bytes.length != 16) {
            throw new SQLDataException("a key is not a UUID of 16 bytes: use byte[] keys for this column");
        }
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        return new UUID(buffer.getLong(), buffer.getLong());
    }

    @Override
    public List<Object> spellings(Object key) {
        UUID uuid = (UUID) key;
        if (binary) {
            return List.<Object>of(ByteBuffer.allocate(16)
                    .putLong(uuid.getMostSignificantBits())
                    .putLong(uuid.getLeastSignificantBits())
                    .array());
        }
        return text ? List.of(uuid.toString(), uuid.toString().toUpperCase(Locale.ROOT)) : List.of(uuid);
    }
}
