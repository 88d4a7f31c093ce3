package io.github.cuckooguard.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries values of one Java class to and from one column. */
interface Codec {
    /** The value in the current row, or null if no key can equal it. */
    @Nullable
    Object read(ResultSet row, int index) throws SQLException;

    /** Whether {@link #spellings} can show that no row has this key, and that none was stored by a write of it. */
    default boolean canAsk(Object key) {
        return true;
    }

    /** The values to ask the database for: the key, and whatever a write of it would have stored. */
    List<Object> spellings(Object key);

    /** A form shared by all keys that the column treats as equal and by what they are stored as; null if none is. */
    default @Nullable Object fold(Object key) {
        return key;
    }

    /** Equal for two codecs of the same key class exactly if they fold alike. */
    default Object foldIdentity() {
        return "none";
    }
}
