package io.github.cuckooguard.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A borrowed connection, which is handed back as it was found. One thread uses it; any may cancel it. */
final class Session implements AutoCloseable {
    interface Step {
        void run() throws SQLException;
    }

    interface RowReader<T extends @Nullable Object> {
        T read(ResultSet row) throws SQLException;
    }

    private final Connection connection;
    private final Deque<Step> undo = new ArrayDeque<>();
    private volatile @Nullable Statement running;
    private volatile boolean cancelled;
    private boolean returned;

    Session(Connection connection) {
        this.connection = connection;
    }

    Connection connection() {
        return connection;
    }

    /** Registers the undoing of a change. The latest is undone first. */
    void onClose(Step step) {
        undo.push(step);
    }

    Statement statement() throws SQLException {
        return track(connection.createStatement());
    }

    PreparedStatement prepare(String sql) throws SQLException {
        return track(connection.prepareStatement(sql));
    }

    private <S extends Statement> S track(S statement) throws SQLException {
        running = statement;
        if (cancelled) {
            statement.close();
            throw new SQLException("cancelled");
        }
        // A pool or a driver setting may give new statements a row limit.
        statement.setMaxRows(0);
        return statement;
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = statement()) {
            statement.execute(sql);
        }
    }

    /** Runs a statement on close, even if the session was cancelled. */
    void executeOnClose(String sql) {
        onClose(() -> {
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
            }
        });
    }

    <T> List<T> list(String sql, RowReader<T> reader, @Nullable String... parameters) throws SQLException {
        try (PreparedStatement statement = prepare(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setString(i + 1, parameters[i]);
            }
            return all(statement.executeQuery(), reader);
        }
    }

    <T> T one(String sql, RowReader<T> reader, @Nullable String... parameters) throws SQLException {
        List<T> rows = list(sql, reader, parameters);
        if (rows.isEmpty()) {
            throw new SQLException("no answer to " + sql);
        }
        return rows.get(0);
    }

    /** Reads and closes a result. */
    static <T> List<T> all(ResultSet result, RowReader<T> reader) throws SQLException {
        try (result) {
            var rows = new ArrayList<T>();
            while (result.next()) {
                rows.add(reader.read(result));
            }
            return rows;
        }
    }

    // Cancel and abort hold the lock, so that they never reach a connection that has a new borrower.
    synchronized void cancel() {
        cancelled = true;
        Statement statement = running;
        if (!returned && statement != null) {
            quietly(statement::cancel);
        }
    }

    synchronized void abort() {
        if (!returned) {
            quietly(() -> connection.abort(Runnable::run));
        }
    }

    private static void quietly(Step step) {
        try {
            step.run();
        } catch (SQLException | RuntimeException ignored) {
            // The statement has ended or the connection is broken, which is all that was wanted.
        }
    }

    @Override
    public void close() throws SQLException {
        synchronized (this) {
            running = null;
        }
        try (connection) {
            try {
                while (!undo.isEmpty()) {
                    undo.pop().run();
                }
            } catch (SQLException | RuntimeException e) {
                // Nobody must inherit a connection with the wrong settings.
                abort();
                throw e;
            } finally {
                synchronized (this) {
                    returned = true;
                }
            }
        }
    }
}
