package io.github.cuckooguard.demo;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.testing.MariaDbServer;
import io.github.cuckooguard.testing.PostgresServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The demo on a user's table, in each database. */
class OwnTableTest {
    @TempDir
    Path folder;

    private static void execute(String url, String... statements) throws SQLException {
        try (var connection = DriverManager.getConnection(url);
                var statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    private static String[] arguments(String url, String table, String column, String... more) {
        return Stream.concat(Stream.of("--jdbc-url", url, "--table", table, "--key-column", column), Stream.of(more))
                .toArray(String[]::new);
    }

    private static DemoRun flood(String url, String table, String column) {
        return DemoRun.of(arguments(url, table, column, "--real", "50", "--absent", "200"));
    }

    @Test
    void postgres() throws Exception {
        try (var server = PostgresServer.start()) {
            server.execute(
                    "create table \"Order\" (id bigint primary key, code uuid, total numeric(9), day date, hash bytea)",
                    "insert into \"Order\" select n, gen_random_uuid(), n, now() from generate_series(1, 100) n");

            flood(server.jdbcUrl(), "Order", "ID").keptTheFloodOff(50, 200);
            flood(server.jdbcUrl(), "public.\"Order\"", "code").keptTheFloodOff(50, 200);
            flood(server.jdbcUrl(), "Order", "total").keptTheFloodOff(50, 200);
            flood(server.jdbcUrl(), "Order", "day").wasRefused("(date) cannot be guarded");
            flood(server.jdbcUrl(), "Order", "hash").wasRefused("is binary");
        }
    }

    @Test
    void mariaDbWithEitherDriverFindsOtherSpellingsUnsignedIdsAndUuids() throws Exception {
        Path keys = Files.writeString(folder.resolve("keys.txt"), "ALICE\nzoë\nnobody\n");
        try (var server = MariaDbServer.start()) {
            server.execute(
                    "create table account (login varchar(20) primary key)",
                    "insert into account values ('alice'), ('Zoe')",
                    "create table event (id bigint unsigned primary key, code uuid)",
                    "insert into event values (9223372036854775808, uuid()), (18446744073709551615, uuid())");

            for (String url : new String[] {server.jdbcUrl(), server.mysqlJdbcUrl()}) {
                DemoRun run = DemoRun.of(arguments(url, "account", "login", "--lookups", keys.toString()));

                assertThat(run.counts("Bare Caffeine")).containsExactly(3L, 3L, 1L);
                flood(url, "account", "login").keptTheFloodOff(50, 200);
                flood(url, "event", "id").keptTheFloodOff(50, 200);
                flood(url, "event", "code").keptTheFloodOff(50, 200);
            }
        }
    }

    @Test
    void h2FileIsLeftAsItWas() throws Exception {
        String url = "jdbc:h2:" + folder.resolve("shop");
        execute(
                url + ";USER=me;PASSWORD=hunter2",
                "create table product (id int primary key) as select * from system_range(1, 99)");
        byte[] before = Files.readAllBytes(folder.resolve("shop.mv.db"));
        String[] arguments = arguments(url, "product", "id", "--user", "me", "--real", "50", "--absent", "200");

        DemoRun.with(Map.of("DB_PASSWORD", "hunter2"), arguments).keptTheFloodOff(50, 200);

        assertThat(folder.resolve("shop.mv.db")).hasBinaryContent(before);
        DemoRun.with(Map.of("DB_PASSWORD", "wrong"), arguments).wasRefused("Cannot connect");
    }

    @Test
    void sqlite() throws Exception {
        String url = "jdbc:sqlite:" + folder.resolve("shop.db");
        execute(
                url,
                "create table product (id integer primary key, name text collate nocase)",
                "insert into product values (1, 'Clock'), (2, 'Bell')",
                "create table empty (id integer primary key)");

        flood(url, "product", "id").keptTheFloodOff(50, 200);
        flood(url, "product", "name").keptTheFloodOff(50, 200);
        flood(url, "empty", "id").wasRefused("no keys");
        flood(url, "product", "idd").wasRefused("has no column idd: choose one of id, name");
        flood(url, "product t where 1=1 --", "id").wasRefused("was not found");
        flood(url, "product\" --", "id").wasRefused("is not a name");
    }

    @Test
    void mistypedPathCreatesNoDatabase() {
        flood("jdbc:sqlite:" + folder.resolve("typo.db"), "product", "id").wasRefused("Cannot connect");
        flood("jdbc:h2:" + folder.resolve("typo"), "product", "id").wasRefused("Cannot connect");

        assertThat(folder).isEmptyDirectory();
    }
}
