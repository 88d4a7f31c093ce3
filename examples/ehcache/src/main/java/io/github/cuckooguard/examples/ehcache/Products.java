package io.github.cuckooguard.examples.ehcache;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicLong;
import org.ehcache.spi.loaderwriter.CacheLoaderWriter;
import org.jspecify.annotations.Nullable;

/** Reads and writes the names of products for the cache in {@code ehcache.xml}. */
public final class Products implements CacheLoaderWriter<Long, String> {
    static final AtomicLong QUERIES = new AtomicLong();

    static Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:h2:mem:shop");
    }

    @Override
    public @Nullable String load(Long id) throws SQLException {
        QUERIES.incrementAndGet();
        try (var connection = connect();
                var select = connection.prepareStatement("SELECT name FROM product WHERE id = ?")) {
            select.setLong(1, id);
            try (var row = select.executeQuery()) {
                return row.next() ? row.getString(1) : null;
            }
        }
    }

    @Override
    public void write(Long id, String name) throws SQLException {
        try (var connection = connect();
                var merge = connection.prepareStatement("MERGE INTO product KEY (id) VALUES (?, ?)")) {
            merge.setLong(1, id);
            merge.setString(2, name);
            merge.executeUpdate();
        }
    }

    @Override
    public void delete(Long id) throws SQLException {
        try (var connection = connect();
                var delete = connection.prepareStatement("DELETE FROM product WHERE id = ?")) {
            delete.setLong(1, id);
            delete.executeUpdate();
        }
    }
}
