package io.github.cuckooguard.testing;

import java.io.File;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.postgresql.ds.PGSimpleDataSource;

/**
 * A private PostgreSQL server on a free loopback port. Every role connects without a password.
 *
 * <p>Where PostgreSQL is not installed the calling test is skipped, or fails if the environment variable or system
 * property {@code CUCKOO_GUARD_REQUIRE_DATABASES} is {@code true}. The environment variable {@code
 * CUCKOO_GUARD_POSTGRES_BIN} names the {@code bin} folder of a version to use in place of Debian's newest.
 */
public final class PostgresServer implements AutoCloseable {
    /** The superuser, and the name of the first database. */
    public static final String USER = "postgres";

    private static final List<String> DEFAULTS = List.of(
            "listen_addresses=" + ServerProcess.HOST,
            "unix_socket_directories=",
            "fsync=off",
            "shared_buffers=64MB",
            "max_prepared_transactions=10");

    private final Path binaries;
    private final List<String> settings;
    private final ServerProcess process = new ServerProcess("postgres", "QUIT");
    private final AtomicInteger databases = new AtomicInteger();

    private PostgresServer(Path binaries, List<String> settings) {
        this.binaries = binaries;
        this.settings = settings;
    }

    /** Starts an empty server. Settings look like {@code "fsync=on"}. */
    public static PostgresServer start(String... settings) {
        Path binaries = Programs.find("initdb", "postgresql", installations()).resolveSibling("");
        var server = new PostgresServer(binaries, List.of(settings));
        server.run("initdb", "-D", "data", "-U", USER, "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync");
        server.resume();
        return server;
    }

    /** Starts a streaming standby of this server. */
    public PostgresServer startStandby() {
        var standby = new PostgresServer(binaries, settings);
        standby.run("pg_basebackup", "-D", "data", "-d", uri(USER), "-R", "--checkpoint=fast", "--no-sync");
        standby.resume();
        return standby;
    }

    /** Makes this standby a primary. */
    public void promote() throws SQLException {
        execute("select pg_promote()");
    }

    /** The port, which a restart keeps. */
    public int port() {
        return process.port();
    }

    /** The JDBC URL of the first database, as the superuser. */
    public String jdbcUrl() {
        return jdbcUrl(USER);
    }

    /** The JDBC URL of a database, as the superuser. */
    public String jdbcUrl(String database) {
        return jdbcUrl(port(), database);
    }

    static String jdbcUrl(int port, String database) {
        return "jdbc:postgresql://" + ServerProcess.HOST + ":" + port + "/" + database + "?user=" + USER;
    }

    /** The address of a database for {@code psql} and the other tools. */
    public String uri(String database) {
        return "postgresql://" + USER + "@" + ServerProcess.HOST + ":" + port() + "/" + database;
    }

    /** Unpooled connections to the first database, as the superuser. */
    public DataSource dataSource() {
        return dataSource(USER, USER);
    }

    /** Unpooled connections to a database, as a role. */
    public DataSource dataSource(String database, String role) {
        var dataSource = new PGSimpleDataSource();
        dataSource.setUrl(jdbcUrl(database));
        dataSource.setUser(role);
        return dataSource;
    }

    /** Creates an empty database and returns its name. */
    public String createDatabase() throws SQLException {
        String name = "test_" + databases.incrementAndGet();
        execute("create database " + name);
        return name;
    }

    /** Runs statements in the first database, committing each. */
    public void execute(String... statements) throws SQLException {
        try (Connection connection = dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    /** Runs one of PostgreSQL's programs, such as {@code pg_dump}, in the server's folder, and returns its output. */
    public String run(String program, String... arguments) {
        var command = new ArrayList<>(List.of(binaries.resolve(program).toString()));
        command.addAll(List.of(arguments));
        return process.run(command);
    }

    /** Shuts down cleanly, keeping the data. */
    public void stop() {
        process.stop("INT");
    }

    /** Stops without a checkpoint, so that the next start is a crash recovery. */
    public void crash() {
        process.stop("QUIT");
    }

    /** Starts again after {@link #stop} or {@link #crash}. */
    public void resume() {
        var command =
                new ArrayList<>(List.of(binaries.resolve("postgres").toString(), "-D", "data", "-p", "" + port()));
        Stream.concat(DEFAULTS.stream(), settings.stream()).forEach(setting -> command.addAll(List.of("-c", setting)));
        process.start(command, dataSource()::getConnection);
    }

    /** Shuts down cleanly and starts again. */
    public void restart() {
        stop();
        resume();
    }

    /** Stops the server and deletes its data. */
    @Override
    public void close() {
        process.close();
    }

    private static List<Path> installations() {
        String chosen = System.getenv("CUCKOO_GUARD_POSTGRES_BIN");
        if (chosen != null) {
            return List.of(Path.of(chosen));
        }
        File[] versions = new File("/usr/lib/postgresql").listFiles((folder, name) -> name.matches("\\d+"));
        return Stream.of(versions == null ? new File[0] : versions)
                .sorted(Comparator.comparingInt(version -> -Integer.parseInt(version.getName())))
                .map(version -> version.toPath().resolve("bin"))
                .toList();
    }
}
