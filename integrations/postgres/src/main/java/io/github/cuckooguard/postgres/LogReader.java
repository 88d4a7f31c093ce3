package io.github.cuckooguard.postgres;

import io.github.cuckooguard.KeyFeed;
import java.lang.System.Logger.Level;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * One guard's position in a log.
 *
 * <p>The position is a snapshot. A catch-up takes a new one, and gets the rows of exactly those transactions that have
 * ended between the two, in whatever order they committed. Two more values prove that the log missed nothing: its
 * <em>life</em> changes when the server restarts or the log is emptied, and the table's <em>shape</em> changes with
 * any DDL. All three live here and not in the session, so a lost connection loses nothing.
 */
final class LogReader<K> implements KeyFeed.Reader<K> {
    /** Past this a rebuild is cheaper than a catch-up, and needs less memory. */
    private static final int MOST_ROWS = 200_000;

    private static final int ROWS_PER_PRUNE = 1000;
    private static final long PRUNE_INTERVAL = TimeUnit.SECONDS.toNanos(15);
    /** No connection, no resources, a lock timeout, and a cancelled query or closed session. */
    private static final List<String> PASSING_ERRORS = List.of("08", "53", "55P03", "57");
    /** No such function, table or schema. */
    private static final List<String> MISSING_PARTS = List.of("42883", "42P01", "3F000");

    private record Position(
            @Nullable String snapshot,
            @Nullable String life,
            @Nullable String shape) {}

    private record Batch(@Nullable String problem, Position end, List<String[]> written, List<String[]> deleted) {}

    private final Link link;
    private final LogName name;
    private final KeyParser<K> parser;
    private final Installation log;
    private final String readSql;
    private Position position = new Position(null, null, null);
    private long pruneAt = System.nanoTime();

    private LogReader(Link link, LogName name, KeyParser<K> parser) throws SQLException {
        this.link = link;
        this.name = name;
        this.parser = parser;
        this.log = Installation.check(link, name, parser);
        this.readSql = "select problem, snapshot::text, life, shape, written_keys, deleted_keys from "
                + function("read") + "(to_regclass(?), ?::pg_snapshot, ?, ?, " + MOST_ROWS + ")";
    }

    static <K> LogReader<K> open(DataSource dataSource, LogName name, KeyParser<K> parser) throws SQLException {
        var link = new Link(dataSource);
        try {
            var reader = new LogReader<>(link, name, parser);
            link.queryReadCommitted("select " + reader.function("open") + "()", row -> true);
            reader.position = reader.read().end();
            // The shape vouches only for what is true after it was read.
            if (!Installation.check(link, name, parser).equals(reader.log)) {
                throw new SQLException(reader.explain("altered"));
            }
            return reader;
        } catch (SQLException e) {
            link.close();
            if (MISSING_PARTS.contains(String.valueOf(e.getSQLState()))) {
                throw new SQLException(
                        "A part of the key log of " + name + " was dropped or moved. " + Installation.REPAIR, e);
            }
            throw e;
        } catch (RuntimeException | Error e) {
            link.close();
            throw e;
        }
    }

    @Override
    public void catchUp(KeyFeed.Changes<K> changes) throws SQLException, KeyFeed.UnavailableException {
        Batch batch;
        try {
            batch = read();
        } catch (SQLException e) {
            String state = String.valueOf(e.getSQLState());
            if (e instanceof SQLTransientException || PASSING_ERRORS.stream().anyMatch(state::startsWith)) {
                throw new KeyFeed.UnavailableException("The key log cannot be read: " + e.getMessage(), e);
            }
            throw e;
        }
        deliver(batch.written(), changes::written);
        deliver(batch.deleted(), changes::deleted);
        position = batch.end();
        prune(batch.written().size() + batch.deleted().size());
    }

    private Batch read() throws SQLException {
        @Nullable String[] parameters = {log.table(), position.snapshot(), position.life(), position.shape()};
        // A serializable read of the log could make a serializable writer fail.
        Batch batch = (log.serializable()
                        ? link.queryReadCommitted(readSql, LogReader::batch, parameters)
                        : link.query(readSql, LogReader::batch, parameters))
                .get(0);
        if (batch.problem() != null) {
            throw new SQLException(explain(batch.problem()));
        }
        return batch;
    }

    private static Batch batch(ResultSet row) throws SQLException {
        var end = new Position(row.getString(2), row.getString(3), row.getString(4));
        return new Batch(row.getString(1), end, keys(row.getArray(5)), keys(row.getArray(6)));
    }

    private static List<String[]> keys(@Nullable Array array) throws SQLException {
        return array == null ? List.of() : List.of((String[][]) array.getArray());
    }

    private void deliver(List<String[]> rows, Consumer<K> to) {
        for (String[] row : rows) {
            K key = parser.parse(row);
            if (key != null) {
                to.accept(key);
            }
        }
    }

    /** Writers prune too, but not when they have stopped or are serializable. This outpaces them in small steps. */
    private void prune(int delivered) {
        if (System.nanoTime() - pruneAt < 0) {
            return;
        }
        try {
            boolean more = true;
            for (int steps = 2 + delivered / ROWS_PER_PRUNE; more && steps > 0; steps--) {
                more = link.queryReadCommitted("select " + function("prune") + "()", row -> row.getBoolean(1))
                        .get(0);
            }
            pruneAt = System.nanoTime() + (more ? 0 : PRUNE_INTERVAL);
        } catch (SQLException e) {
            pruneAt = System.nanoTime() + PRUNE_INTERVAL;
            System.getLogger("io.github.cuckooguard")
                    .log(Level.WARNING, "The key log of " + name + " could not be pruned.", e);
        }
    }

    private String function(String job) {
        return log.schema() + ".\"" + name.log() + "_" + job + '"';
    }

    private String explain(String problem) {
        return switch (problem) {
            case "uncovered" ->
                "The key log does not see every write to " + name.table() + ": on the table, a partition or a child,"
                        + " its trigger is missing or not enabled ALWAYS, or that part is a foreign table. "
                        + Installation.REPAIR;
            case "restarted" -> "The server restarted or failed over, or the key log of " + name + " was reset.";
            case "altered" -> name.table() + " or its key log was altered, so rows may have arrived unlogged.";
            case "pruned" -> "This guard fell behind the pruning of the key log of " + name + ".";
            case "backlog" -> "Over " + MOST_ROWS + " changes of " + name + " were waiting, so a rebuild is cheaper.";
            default ->
                "A transaction on " + name.table() + " was too large to log, or was prepared before the log was reset.";
        };
    }

    @Override
    public void close() {
        link.close();
    }
}
