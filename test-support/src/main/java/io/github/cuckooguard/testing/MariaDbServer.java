package io.github.cuckooguard.testing;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.mariadb.jdbc.MariaDbDataSource;

/**
 * A private MariaDB server on a free loopback port. The user {@code root} connects without a password.
 *
 * <p>Where MariaDB is not installed the calling test is skipped, or fails if the environment variable or system
 * property {@code CUCKOO_GUARD_REQUIRE_DATABASES} is {@code true}.
 */
public final class MariaDbServer implements AutoCloseable {
    /** The database that the URLs name. */
    private static final String DATABASE = "app";

    private static final String PACKAGE = "mariadb-server";
    private static final List<String> DEFAULTS = List.of(
            "skip-name-resolve",
            "character-set-server=utf8mb4",
            "innodb-flush-method=nosync",
            "innodb-flush-log-at-trx-commit=0",
            "innodb-log-file-size=16M",
            "debug-no-sync");

    private final Path program = Programs.find("mariadbd", PACKAGE, List.of());
    private final Path installer = Programs.find("mariadb-install-db", PACKAGE, List.of());
    private final ServerProcess process = new ServerProcess("mariadb", "KILL");
    private final List<String> settings;

    private MariaDbServer(List<String> settings) {
        this.settings = settings;
    }

    /** Starts a server with one empty database. Settings look like {@code "server-id=2"}. */
    public static MariaDbServer start(String... settings) throws SQLException {
        var server = new MariaDbServer(List.of(settings));
        server.process.run(
                server.command(server.installer, "--auth-root-authentication-method=normal", "--skip-test-db"));
        server.resume();
        try (Connection connection = server.connectWithoutDatabase();
                Statement statement = connection.createStatement()) {
            statement.execute("create database " + DATABASE);
        }
        return server;
    }

    /** The port, which a restart keeps. */
    public int port() {
        return process.port();
    }

    /** The URL for MariaDB's driver, as root. */
    public String jdbcUrl() {
        return url("mariadb", DATABASE);
    }

    /** The URL for MySQL's driver, as root. */
    public String mysqlJdbcUrl() {
        return url("mysql", DATABASE);
    }

    /** Unpooled connections, as root. */
    public DataSource dataSource() throws SQLException {
        return new MariaDbDataSource(jdbcUrl());
    }

    /** Runs statements, committing each. */
    public void execute(String... statements) throws SQLException {
        try (Connection connection = dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    /** Shuts down cleanly, keeping the data. */
    public void stop() {
        process.stop("TERM");
    }

    /** Starts again after {@link #stop}. */
    public void resume() {
        process.start(
                command(
                        program,
                        "--bind-address=" + ServerProcess.HOST,
                        "--port=" + port(),
                        "--socket=" + process.folder().resolve("socket")),
                this::connectWithoutDatabase);
    }

    /** Stops the server and deletes its data. */
    @Override
    public void close() {
        process.close();
    }

    private Connection connectWithoutDatabase() throws SQLException {
        return new MariaDbDataSource(url("mariadb", "")).getConnection();
    }

    private String url(String driver, String database) {
        return "jdbc:" + driver + "://" + ServerProcess.HOST + ":" + port() + "/" + database + "?user=root";
    }

    private List<String> command(Path executable, String... arguments) {
        var command = new ArrayList<>(List.of(
                executable.toString(),
                "--no-defaults",
                "--datadir=" + process.folder().resolve("data")));
        command.addAll(List.of(arguments));
        Stream.concat(DEFAULTS.stream(), settings.stream()).forEach(setting -> command.add("--" + setting));
        return command;
    }
}
