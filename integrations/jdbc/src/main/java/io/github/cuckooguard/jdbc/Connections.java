package io.github.cuckooguard.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import javax.sql.DataSource;

/** Borrows connections that nobody else is using. A rollback on a shared one would undo the application's writes. */
final class Connections {
    private static final Map<DataSource, Boolean> SHARES = Collections.synchronizedMap(new WeakHashMap<>());

    private Connections() {}

    static Connection borrow(DataSource dataSource) throws SQLException {
        Boolean shares = SHARES.get(dataSource);
        if (shares == null) {
            shares = shares(dataSource);
            SHARES.put(dataSource, shares);
        }
        if (shares) {
            throw new SQLException("the DataSource gives all its borrowers the same connection, and a scan needs a"
                    + " transaction of its own: use a pool");
        }
        return dataSource.getConnection();
    }

    /** Takes two at once only on suspicion, since a pool may have just one. */
    @SuppressWarnings("ReferenceEquality")
    private static boolean shares(DataSource dataSource) throws SQLException {
        Connection returned = dataSource.getConnection();
        returned.close();
        if (returned.isClosed()) {
            return false;
        }
        try (Connection one = dataSource.getConnection();
                Connection other = dataSource.getConnection()) {
            return one == other;
        }
    }
}
