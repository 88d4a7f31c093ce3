package io.github.cuckooguard.examples.twoinstances;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.cuckooguard.postgres.PostgresKeyLog;
import io.github.cuckooguard.testing.PostgresServer;
import java.io.IOException;
import java.io.Writer;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.function.Consumer;

/** Starts a throwaway PostgreSQL and two {@link Shop} processes, and shows that each sees everyone's rows at once. */
public final class TwoInstances {
    private TwoInstances() {}

    public static void main(String[] arguments) throws IOException, SQLException {
        run(System.out::println);
    }

    static void run(Consumer<String> out) throws IOException, SQLException {
        try (PostgresServer database = PostgresServer.start()) {
            database.execute("create table product (id bigint primary key, name text not null)");
            String sql = PostgresKeyLog.installSql("product", "id");
            database.execute(sql); // In an application, a migration does this.

            try (var a = new Instance("A", database.jdbcUrl(), out);
                    var b = new Instance("B", database.jdbcUrl(), out)) {
                a.ask("flood 1000");
                b.ask("get 1");
                a.ask("add 1 Teapot");
                b.ask("get 1");

                String insert = "insert into product values (2, 'Kettle')";
                database.run("psql", "-X", "-c", insert, database.uri(PostgresServer.USER));
                out.accept("psql: " + insert);
                a.ask("get 2");
                b.ask("get 2");
                b.ask("get 3");
            }
        }
    }

    private static final class Instance implements AutoCloseable {
        private final String name;
        private final Consumer<String> out;
        private final Process process;

        Instance(String name, String jdbcUrl, Consumer<String> out) throws IOException {
            this.name = name;
            this.out = out;
            String java =
                    Path.of(System.getProperty("java.home"), "bin", "java").toString();
            String classPath = System.getProperty("java.class.path");
            this.process = new ProcessBuilder(java, "-cp", classPath, Shop.class.getName(), jdbcUrl)
                    .redirectError(Redirect.INHERIT)
                    .start();
        }

        void ask(String request) throws IOException {
            Writer requests = process.outputWriter(UTF_8);
            requests.write(request + "\n");
            requests.flush();
            out.accept("%s: %-13s -> %s"
                    .formatted(name, request, process.inputReader(UTF_8).readLine()));
        }

        @Override
        public void close() throws IOException {
            process.getOutputStream().close();
            process.onExit().join();
        }
    }
}
