package io.github.cuckooguard.demo.flood;

import com.zaxxer.hikari.HikariDataSource;
import io.github.cuckooguard.KeyGuard;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A table of products in an in-memory H2 database, with the ids 1 to {@code rows}. One thread may write to it. */
final class EmbeddedTable implements Writer<Long>, AutoCloseable {
    private static final int ROWS_A_COMMIT = 50_000;

    private final HikariDataSource pool = new HikariDataSource();
    private final int rows;
    private final Set<Long> inserted = new HashSet<>();

    /** Far above the ids of the flood. */
    private long nextId = 1L << 40;

    EmbeddedTable(int rows) throws SQLException {
        this.rows = rows;
        pool.setJdbcUrl("jdbc:h2:mem:" + UUID.randomUUID());
        update("CREATE TABLE product (id BIGINT PRIMARY KEY, price INT)");
        for (long first = 1; first <= rows; first += ROWS_A_COMMIT) {
            long last = Math.min(rows, first + ROWS_A_COMMIT - 1);
            update("INSERT INTO product SELECT x, MOD(x, 100) FROM SYSTEM_RANGE(?, ?)", first, last);
        }
    }

    Table<Long> table() throws SQLException {
        return Table.of(pool, "product", "id", KeyKind.INTEGERS);
    }

    @Override
    public Long insert(KeyGuard<Long> guard) throws SQLException {
        Long id = nextId++;
        try (var write = guard.beginWrite(id)) {
            update("INSERT INTO product VALUES (?, 1)", id);
            write.committed();
        }
        inserted.add(id);
        return id;
    }

    @Override
    public void delete(Long id, KeyGuard<Long> guard) throws SQLException {
        update("DELETE FROM product WHERE id = ?", id);
        inserted.remove(id);
        guard.deleted(id);
    }

    @Override
    public Stream<Long> keys() {
        return Stream.concat(LongStream.rangeClosed(1, rows).boxed(), inserted.stream());
    }

    private void update(String sql, long... values) throws SQLException {
        try (var connection = pool.getConnection();
                var statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setLong(i + 1, values[i]);
            }
            statement.executeUpdate();
        }
    }

    @Override
    public void close() {
        pool.close();
    }
}
