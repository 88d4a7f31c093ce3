package io.github.cuckooguard.postgres;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A reader's way to the database. Each query is one round trip in a transaction of its own, and leaves nothing in the
 * session, so a transaction pooler can sit in between.
 *
 * <p>A pool's connection goes back after each query: ten guards must not empty a pool of ten. The driver's own
 * connection has no pool behind it, and is kept. One thread queries; any may close.
 */
final class Link implements AutoCloseable {
    interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    private static final String UNPOOLED = "org.postgresql.jdbc.PgConnection";
    /** A connection whose peer has vanished would otherwise hang for as long as TCP allows. */
    private static final int NETWORK_TIMEOUT_MILLIS = 15_000;

    private final DataSource dataSource;
    private @Nullable Connection connection;
    private boolean closed;

    Link(DataSource dataSource) {
        this.dataSource = dataSource;
    }

    /** Runs a query whatever the session's default isolation level and read-only setting are. */
    <T> List<T> queryReadCommitted(String sql, Row<T> reader, @Nullable String... parameters) throws SQLException {
        return query("begin isolation level read committed, read write; " + sql + "; commit", reader, parameters);
    }

    <T> List<T> query(String sql, Row<T> reader, @Nullable String... parameters) throws SQLException {
        Connection current = take();
        boolean keep = false;
        try {
            boolean autoCommit = current.getAutoCommit();
            if (!autoCommit && isInTransaction(current)) {
                requireNoWrites(current);
            }
            int timeout = current.getNetworkTimeout();
            current.setNetworkTimeout(Runnable::run, NETWORK_TIMEOUT_MILLIS);
            try {
                // This also ends a transaction that a pool left open, whose snapshot could be old.
                current.setAutoCommit(true);
                List<T> rows = run(current, sql, reader, parameters);
                keep = current.getClass().getName().equals(UNPOOLED);
                return rows;
            } finally {
                restore(current, autoCommit, timeout);
            }
        } finally {
            if (!keep) {
                giveBack(current);
            }
        }
    }

    /** The driver refuses this call in a transaction, and needs no round trip for it. */
    private static boolean isInTransaction(Connection connection) {
        try {
            connection.setReadOnly(connection.isReadOnly());
            return false;
        } catch (SQLException inTransaction) {
            return true;
        }
    }

    private static void requireNoWrites(Connection connection) throws SQLException {
        String sql = "select txid_current_if_assigned() is not null";
        if (run(connection, sql, row -> row.getBoolean(1), new String[0]).get(0)) {
            throw new SQLException("The DataSource gave out a connection with uncommitted writes. Give the feed one"
                    + " that hands each borrower a connection of its own.");
        }
    }

    private static <T> List<T> run(Connection connection, String sql, Row<T> reader, @Nullable String[] parameters)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setMaxRows(0);
            for (int i = 0; i < parameters.length; i++) {
                statement.setString(i + 1, parameters[i]);
            }
            boolean hasRows = statement.execute();
            while (!hasRows && statement.getUpdateCount() >= 0) {
                hasRows = statement.getMoreResults();
            }
            try (ResultSet result = statement.getResultSet()) {
                var rows = new ArrayList<T>();
                while (result.next()) {
                    rows.add(reader.read(result));
                }
                return rows;
            }
        }
    }

    private static void restore(Connection connection, boolean autoCommit, int timeout) {
        try {
            // Ends a transaction that an error left open; otherwise the driver sends nothing.
            connection.setAutoCommit(false);
            connection.rollback();
            connection.setAutoCommit(autoCommit);
            connection.setNetworkTimeout(Runnable::run, timeout);
        } catch (SQLException broken) {
            abort(connection);
        }
    }

    private Connection take() throws SQLException {
        synchronized (this) {
            if (connection != null) {
                return connection;
            }
        }
        Connection fresh = dataSource.getConnection();
        synchronized (this) {
            if (!closed) {
                connection = fresh;
                return fresh;
            }
        }
        fresh.close();
        throw new SQLException("The feed is closed.");
    }

    private void giveBack(Connection current) throws SQLException {
        // Under the lock, so that close() never aborts a connection that has a new borrower.
        synchronized (this) {
            connection = null;
        }
        current.close();
    }

    /** Breaks off a running query. */
    @Override
    public synchronized void close() {
        closed = true;
        if (connection != null) {
            abort(connection);
            connection = null;
        }
    }

    private static void abort(Connection connection) {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException ignored) {
            // It is closed already.
        }
    }
}
