package io.github.cuckooguard.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;

/** A private PgBouncer in transaction mode. Where it is not installed the calling test is skipped. */
public final class PgBouncer implements AutoCloseable {
    private final ServerProcess process = new ServerProcess("pgbouncer", "KILL");

    private PgBouncer() {}

    /** Starts a pooler for every database of the server. */
    public static PgBouncer inFrontOf(PostgresServer server) throws IOException {
        Path program = Programs.find("pgbouncer", "pgbouncer", List.of());
        var bouncer = new PgBouncer();
        Path settings = bouncer.process.folder().resolve("pgbouncer.ini");
        Files.writeString(settings, """
                [databases]
                * = host=%1$s port=%2$d user=%3$s
                [pgbouncer]
                listen_addr = %1$s
                listen_port = %4$d
                unix_socket_dir =
                auth_type = any
                pool_mode = transaction
                server_login_retry = 1
                ignore_startup_parameters = extra_float_digits
                """.formatted(
                        ServerProcess.HOST, server.port(), PostgresServer.USER, bouncer.process.port()));
        bouncer.process.start(
                List.of(program.toString(), settings.toString()),
                () -> DriverManager.getConnection(bouncer.jdbcUrl(PostgresServer.USER)));
        return bouncer;
    }

    /** The JDBC URL of a database. Named statements are off, as PgBouncer before 1.21 needs. */
    public String jdbcUrl(String database) {
        return PostgresServer.jdbcUrl(process.port(), database) + "&prepareThreshold=0";
    }

    @Override
    public void close() {
        process.close();
    }
}
