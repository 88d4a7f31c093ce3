package io.github.cuckooguard.jdbc;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What the user said about the keys. Without a table, both statements are given. */
record Description(
        @Nullable SqlName table,
        List<SqlName> columns,
        @Nullable String filter,
        @Nullable String scanSql,
        @Nullable String containsSql,
        boolean exact,
        @Nullable UnaryOperator<@Nullable String> normalizer,
        boolean trustServer) {

    /** With only a normalizer, the loader may find more than {@code =} does, so no query can show a key is absent. */
    boolean isConfirmable() {
        return normalizer == null || containsSql != null;
    }

    /** Where the keys are, for messages. */
    @Override
    public String toString() {
        return table == null ? "scanSql" : table + " " + columns;
    }
}
