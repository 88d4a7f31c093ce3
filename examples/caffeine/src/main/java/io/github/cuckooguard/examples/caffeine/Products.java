package io.github.cuckooguard.examples.caffeine;

import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A plain JDBC repository that counts its lookups. It knows nothing of the guard. */
final class Products {
    private final DataSource dataSource;
    private final AtomicLong queries = new AtomicLong();

    Products(DataSource dataSource) {
        this.dataSource = dataSource;
    }

    void createTable(int rows) throws SQLException {
        update("CREATE TABLE product (id BIGINT PRIMARY KEY, name VARCHAR(100) NOT NULL)");
        update("INSERT INTO product SELECT x, 'Product ' || x FROM SYSTEM_RANGE(1, ?)", rows);
    }

    @Nullable
    Product find(long id) throws SQLException {
        queries.incrementAndGet();
        return select(id);
    }

    private @Nullable Product select(long id) throws SQLException {
        try (var connection = dataSource.getConnection();
                var select = connection.prepareStatement("SELECT name FROM product WHERE id = ?")) {
            select.setLong(1, id);
            try (var row = select.executeQuery()) {
                return row.next() ? new Product(id, row.getString(1)) : null;
            }
        }
    }

    void forEachId(Consumer<Long> action) throws SQLException {
        try (var connection = dataSource.getConnection();
                var select = connection.prepareStatement("SELECT id FROM product");
                var rows = select.executeQuery()) {
            while (rows.next()) {
                action.accept(rows.getLong(1));
            }
        }
    }

    boolean exists(long id) throws SQLException {
        return select(id) != null;
    }

    void insert(Product product) throws SQLException {
        update("INSERT INTO product VALUES (?, ?)", product.id(), product.name());
    }

    void delete(long id) throws SQLException {
        update("DELETE FROM product WHERE id = ?", id);
    }

    long queries() {
        return queries.get();
    }

    private void update(String sql, Object... values) throws SQLException {
        try (var connection = dataSource.getConnection();
                var statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            statement.executeUpdate();
        }
    }
}
