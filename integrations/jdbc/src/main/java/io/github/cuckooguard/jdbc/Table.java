package io.github.cuckooguard.jdbc;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table or view, spelled as the catalogue has it. */
record Table(@Nullable String schema, String name) {
    List<String> parts() {
        return schema == null ? List.of(name) : List.of(schema, name);
    }

    @Override
    public String toString() {
        return String.join(".", parts());
    }
}
