package io.github.cuckooguard.examples.weld;

import io.github.cuckooguard.annotations.GuardedDelete;
import io.github.cuckooguard.annotations.GuardedLookup;
import io.github.cuckooguard.annotations.GuardedWrite;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import javax.sql.DataSource;

/** A plain JDBC repository. The three annotations are all that it knows of its guard. */
@ApplicationScoped
@SuppressWarnings("NullAway.Init") // Injected.
public class Products {
    private final AtomicLong statements = new AtomicLong();

    @Inject
    DataSource database;

    @GuardedLookup("products")
    public Optional<String> name(long id) throws SQLException {
        return first(String.class, "select name from product where id = ?", id);
    }

    @Transactional
    @GuardedWrite(value = "products", fromResult = true)
    public long add(String name) throws SQLException {
        return first(Long.class, "select id from final table (insert into product (name) values (?))", name)
                .orElseThrow();
    }

    @Transactional
    @GuardedDelete("products")
    public void remove(long id) throws SQLException {
        first(Long.class, "select id from old table (delete from product where id = ?)", id);
    }

    /** How many statements have reached the database. */
    public long statements() {
        return statements.get();
    }

    private <T> Optional<T> first(Class<T> type, String sql, Object parameter) throws SQLException {
        statements.incrementAndGet();
        try (Connection connection = database.getConnection();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setObject(1, parameter);
            try (ResultSet rows = statement.executeQuery()) {
                return rows.next() ? Optional.of(rows.getObject(1, type)) : Optional.empty();
            }
        }
    }
}
