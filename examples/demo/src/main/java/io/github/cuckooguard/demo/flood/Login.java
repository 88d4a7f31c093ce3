package io.github.cuckooguard.demo.flood;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool.PoolInitializationException;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Connects to the user's database, and keeps the password out of messages. */
final class Login {
    static final String PASSWORD_VARIABLE = "DB_PASSWORD";

    /** A password that ends at "&amp;" or, as in H2's URLs, at ";"; or one between the user and the host. */
    private static final List<Pattern> IN_URL = List.of(
            Pattern.compile("(?i)[?&]\\w*(?:password|pwd)\\d?=([^&]+)"),
            Pattern.compile("(?i);(?:password|pwd)=([^;]+)"),
            Pattern.compile("//[^:/@]*:(.+)@"));

    private final @Nullable String user;
    private final @Nullable String password;
    private final List<String> secrets = new ArrayList<>();

    Login(@Nullable String user, @Nullable String password, @Nullable String url) {
        this.user = user;
        this.password = password;
        if (url != null) {
            IN_URL.forEach(place -> place.matcher(url).results().forEach(match -> secrets.add(match.group(1))));
        }
        if (password != null && !password.isEmpty()) {
            secrets.add(password);
        }
    }

    /** Drivers quote the URL, or a part of it, in their errors. */
    String withoutPasswords(String message) {
        String safe = message;
        for (String secret : secrets) {
            safe = safe.replace(secret, "***");
        }
        return safe.replaceAll("(?i)(password|pwd)=.+", "$1=***").replaceAll("(//[^:/@\\s]*):\\S+@", "$1:***@");
    }

    HikariDataSource connect(String url) throws SQLException {
        if (url.matches("[^?;]*//[^/]*:[^?;]*@.*")) {
            throw new SQLException(
                    "--jdbc-url has a password before its host, which these drivers do not read. Use --user,"
                            + " and --password or " + PASSWORD_VARIABLE + ".");
        }
        if (url.matches("jdbc:(mysql|postgresql):.*%(?!\\p{XDigit}{2}).*")) {
            // The driver's own message would quote a piece of what is most likely the password.
            throw new SQLException("--jdbc-url has a % that begins no escape. Write it as %25.");
        }
        try {
            DriverManager.getDriver(url);
        } catch (SQLException e) {
            throw new SQLException(
                    "No driver accepts --jdbc-url. It should look like jdbc:postgresql://host/db, jdbc:mariadb://host/db,"
                            + " jdbc:mysql://host/db, jdbc:sqlite:file.db or jdbc:h2:./file.",
                    e);
        }
        HikariConfig config = new HikariConfig();
        config.setJdbcUrl(url);
        config.setUsername(user);
        config.setPassword(password);
        config.setMaximumPoolSize(4);
        // Left alone, these two would create an empty database at a mistyped path.
        if (url.startsWith("jdbc:sqlite:")) {
            config.addDataSourceProperty("open_mode", "1");
            config.setReadOnly(true);
        } else if (url.startsWith("jdbc:h2:") && !url.startsWith("jdbc:h2:mem:")) {
            config.addDataSourceProperty("IFEXISTS", "TRUE");
            // H2 writes to a file that it merely opens. It can share a file only if it may write.
            if (!url.matches("(?i)jdbc:h2:(tcp|ssl):.*|.*;(AUTO_SERVER|ACCESS_MODE_DATA)=.*")) {
                config.addDataSourceProperty("ACCESS_MODE_DATA", "r");
            }
        }
        try {
            return new HikariDataSource(config);
        } catch (PoolInitializationException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw new SQLException("Cannot connect to --jdbc-url: " + cause.getMessage(), e);
        }
    }
}
