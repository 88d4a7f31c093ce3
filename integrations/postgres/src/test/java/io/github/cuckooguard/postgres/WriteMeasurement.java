package io.github.cuckooguard.postgres;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.testing.PostgresServer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Prints what the log costs writers, on two equal tables in turn. Not part of the build's tests. */
class WriteMeasurement {
    private static final int INSERTS = 500;

    private interface Work {
        void on(String table) throws Exception;
    }

    private Shop shop;
    private Connection connection;

    @Test
    void writes() throws Exception {
        try (PostgresServer server = PostgresServer.start("fsync=on");
                Shop opened = new Shop(server)) {
            shop = opened.withLoggedProducts();
            shop.run("create table plain (like product including all)");
            connection = shop.connect();

            System.out.println("| | Without the log | With it | Ratio |");
            compare("Single insert, µs", 9, 1e3 * INSERTS, this::insert);
            Shop.run(connection, "set synchronous_commit = off");
            compare("The same without waiting for the disk, µs", 21, 1e3 * INSERTS, this::insert);
            Shop.run(connection, "reset synchronous_commit");
            for (int rows : new int[] {10_000, 1_000_000}) {
                String text = IntStream.range(0, rows)
                        .mapToObj(id -> id + "\tProduct " + id + "\n")
                        .collect(joining());
                compare(
                        "COPY of %,d rows, ms".formatted(rows),
                        rows > 10_000 ? 3 : 9,
                        1e6,
                        table -> Shop.copy(connection, table + " (id, name)", text));
            }
        }
    }

    private void insert(String table) throws Exception {
        try (PreparedStatement insert =
                connection.prepareStatement("insert into " + table + " values (?, 'Product')")) {
            for (long id = 0; id < INSERTS; id++) {
                insert.setLong(1, id);
                insert.executeUpdate();
            }
        }
    }

    /** Prints the medians. */
    private void compare(String name, int rounds, double nanosPerUnit, Work work) throws Exception {
        double[] plain = new double[rounds];
        double[] logged = new double[rounds];
        for (int round = 0; round < rounds; round++) {
            shop.run("truncate plain, product, product_id_keylog");
            plain[round] = time(work, "plain") / nanosPerUnit;
            logged[round] = time(work, "product") / nanosPerUnit;
            assertThat(shop.number("select count(*) from product_id_keylog")).isPositive();
        }
        Arrays.sort(plain);
        Arrays.sort(logged);
        int middle = rounds / 2;
        System.out.printf(
                "| %s | %,.0f | %,.0f | %.1f |%n", name, plain[middle], logged[middle], logged[middle] / plain[middle]);
    }

    private static long time(Work work, String table) throws Exception {
        long start = System.nanoTime();
        work.on(table);
        return System.nanoTime() - start;
    }
}
