package io.github.cuckooguard.jdbc;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Asks which of some keys exist. Each key has its own EXISTS in one statement, so the database's equality decides and
 * no returned row has to be matched to a key. A key that cannot be asked about counts as existing.
 */
final class Confirm<K> {
    static final int BATCH_SIZE = 100;

    /** Spellings multiply the checks in a batch, and databases limit the columns of a result. */
    private static final int CHECKS_PER_STATEMENT = 4 * BATCH_SIZE;

    private record Check(int key, List<Object> values) {}

    private final Database database;
    private final String sql;
    private final List<Check> checks = new ArrayList<>();
    private final boolean[] found;

    Confirm(Database database, Plan plan, KeyShape<K> shape, List<K> keys) {
        this.database = database;
        this.sql = plan.containsSql();
        List<Codec> codecs = plan.codecs();
        this.found = new boolean[keys.size()];
        for (int key = 0; key < found.length; key++) {
            var spellings = new ArrayList<List<Object>>();
            for (int part = 0; part < codecs.size(); part++) {
                Object value = shape.value(keys.get(key), part);
                Codec codec = codecs.get(part);
                spellings.add(value != null && codec.canAsk(value) ? codec.spellings(value) : List.of());
            }
            List<List<Object>> combinations = Combinations.of(spellings);
            found[key] = combinations.isEmpty();
            for (List<Object> values : combinations) {
                checks.add(new Check(key, values));
            }
        }
    }

    boolean[] run() throws SQLException {
        int size = database.batchesChecks() ? CHECKS_PER_STATEMENT : 1;
        for (int from = 0; from < checks.size(); from += size) {
            ask(checks.subList(from, Math.min(from + size, checks.size())));
        }
        return found;
    }

    private void ask(List<Check> batch) throws SQLException {
        boolean batched = database.batchesChecks();
        String query = batched
                ? "SELECT " + String.join(", ", Collections.nCopies(batch.size(), "EXISTS (" + sql + "\n)"))
                : sql;
        try (PreparedStatement statement = database.session.prepare(query)) {
            int index = 0;
            for (Check check : batch) {
                for (Object value : check.values()) {
                    database.bind(statement, ++index, value);
                }
            }
            try (ResultSet row = statement.executeQuery()) {
                boolean any = row.next();
                for (int i = 0; i < batch.size(); i++) {
                    found[batch.get(i).key()] |= batched ? row.getBoolean(i + 1) : any;
                }
            }
        }
    }
}
