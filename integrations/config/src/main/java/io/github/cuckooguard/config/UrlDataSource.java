package io.github.cuckooguard.config;

import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Properties;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Opens a new connection for each borrower. */
final class UrlDataSource implements DataSource {
    private static final Pattern PASSWORD_IN_URL = Pattern.compile(
            "(?i)(?:password\\d?|pwd)\\s*=\\s*(\\{[^}]*}|[^&;]+)|(?://[^/:@]*:|^jdbc:oracle:\\w+:[^/@]*/)(.+)@");

    private final Driver driver;
    private final String url;
    private final @Nullable String user;
    private final @Nullable String password;

    UrlDataSource(Driver driver, String url, @Nullable String user, @Nullable String password) {
        this.driver = driver;
        this.url = url;
        this.user = user;
        this.password = password;
    }

    @Override
    public Connection getConnection() throws SQLException {
        return getConnection(user, password);
    }

    @Override
    public Connection getConnection(@Nullable String user, @Nullable String password) throws SQLException {
        Properties login = new Properties();
        if (user != null) {
            login.setProperty("user", user);
        }
        if (password != null) {
            login.setProperty("password", password);
        }
        Connection connection;
        try {
            connection = driver.connect(url, login);
        } catch (SQLException e) {
            throw withoutSecrets(e);
        }
        if (connection == null) {
            throw new SQLException(driver.getClass().getName() + " does not accept the URL");
        }
        return connection;
    }

    /** Drivers quote a URL that they cannot use, and the guard shows the message in its status and its log. */
    private SQLException withoutSecrets(SQLException failure) {
        var secrets = PASSWORD_IN_URL.matcher(url);
        String message = String.valueOf(failure.getMessage());
        boolean found = false;
        while (secrets.find()) {
            found = true;
            message = message.replace(secrets.group(secrets.group(1) != null ? 1 : 2), "***");
        }
        return found ? new SQLException(message, failure.getSQLState(), failure.getErrorCode()) : failure;
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return null;
    }

    @Override
    public void setLogWriter(PrintWriter out) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public int getLoginTimeout() {
        return 0;
    }

    @Override
    public void setLoginTimeout(int seconds) throws SQLException {
        throw new SQLFeatureNotSupportedException();
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        return driver.getParentLogger();
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        if (!isWrapperFor(type)) {
            throw new SQLException("Not a wrapper for " + type.getName());
        }
        return type.cast(this);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return type.isInstance(this);
    }
}
