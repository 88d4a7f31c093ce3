package io.github.cuckooguard.examples.twoinstances;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.caffeine.GuardedCaffeine;
import io.github.cuckooguard.jdbc.JdbcKeySource;
import io.github.cuckooguard.postgres.PostgresKeyLog;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/** One instance of the shop. It takes a JDBC URL, and answers each line of its input with one line. */
public final class Shop {
    private final DataSource dataSource;
    private final LoadingCache<Long, @Nullable String> names;
    private final AtomicLong loads = new AtomicLong();

    @SuppressWarnings("NullAway") // It does not see that a cache of nullable values may load null.
    private Shop(DataSource dataSource, KeyGuard<Long> guard) {
        this.dataSource = dataSource;
        LoadingCache<Long, @Nullable String> cache =
                Caffeine.newBuilder().maximumSize(10_000).build(this::load);
        this.names = GuardedCaffeine.wrap(cache, guard);
    }

    public static void main(String[] arguments) throws IOException, SQLException {
        var dataSource = new PGSimpleDataSource();
        dataSource.setUrl(arguments[0]);
        KeyGuard<Long> guard = KeyGuard.builder(JdbcKeySource.of(dataSource, "product", "id", Long.class))
                .name("products")
                .following(PostgresKeyLog.feed(dataSource, "product", "id", Long.class))
                .build();
        try (guard) {
            var shop = new Shop(dataSource, guard);
            guard.awaitReady(Duration.ofMinutes(1));
            var requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            for (String request; (request = requests.readLine()) != null; ) {
                System.out.println(shop.answer(request.split(" ", 3)));
            }
        }
    }

    private String answer(String[] request) throws SQLException {
        long before = loads.get();
        String answer = switch (request[0]) {
            case "get" -> String.valueOf(names.get(Long.parseLong(request[1])));
            case "add" -> add(Long.parseLong(request[1]), request[2]);
            case "flood" -> {
                var ids = LongStream.rangeClosed(1, Long.parseLong(request[1])).map(n -> -n);
                yield names.getAll(ids.boxed().toList()).size() + " found";
            }
            default -> "use: get ID, add ID NAME or flood COUNT";
        };
        return answer + " (loads: " + (loads.get() - before) + ")";
    }

    private @Nullable String load(Long id) throws SQLException {
        loads.incrementAndGet();
        try (Connection connection = dataSource.getConnection();
                PreparedStatement select = connection.prepareStatement("select name from product where id = ?")) {
            select.setLong(1, id);
            ResultSet row = select.executeQuery();
            return row.next() ? row.getString(1) : null;
        }
    }

    /** Write code says nothing to the guard. */
    private String add(long id, String name) throws SQLException {
        try (Connection connection = dataSource.getConnection();
                PreparedStatement insert = connection.prepareStatement("insert into product values (?, ?)")) {
            insert.setLong(1, id);
            insert.setString(2, name);
            return insert.executeUpdate() + " added";
        }
    }
}
