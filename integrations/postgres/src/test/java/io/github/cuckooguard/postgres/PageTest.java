package io.github.cuckooguard.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.jdbc.JdbcKeySource;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The code of docs/postgres.md that the example does not have. */
class PageTest extends OnShop {
    private record Line(long order, String item) {}

    @Test
    void aGuardWithALagFollowsTheMigration(@TempDir Path migrations) throws Exception {
        String sql = PostgresKeyLog.installSql("product", "id");
        Files.writeString(migrations.resolve("V2__product_key_log.sql"), sql);
        shop.run(Shop.PRODUCT, Files.readString(migrations.resolve("V2__product_key_log.sql")));
        DataSource dataSource = shop.dataSource();
        KeyGuard<Long> guard = KeyGuard.builder(JdbcKeySource.of(dataSource, "product", "id", Long.class))
                .following(PostgresKeyLog.feed(dataSource, "product", "id", Long.class))
                .maxLag(Duration.ofSeconds(1))
                .build();
        shop.closing(guard);
        Shop.await("it denies", () -> !guard.mightExist(1L));
        shop.run("insert into product values (1)");
        Shop.await("it has the key", () -> guard.candidates(List.of(1L, 2L)).equals(List.of(1L)));
    }

    @Test
    void aDeclaredKeyIsAdmittedInsideItsOwnTransaction() throws Exception {
        KeyGuard<Long> guard =
                shop.closing(Shop.guard(shop.withLoggedProducts().dataSource()).build());
        Shop.await("it denies", () -> !guard.mightExist(1L));
        Connection connection = shop.connect();
        try (var write = guard.beginWrite(1L)) {
            Shop.run(connection, "begin", "insert into product values (1), (2)");
            assertThat(guard.candidates(List.of(1L, 2L))).containsExactly(1L);
            Shop.run(connection, "commit");
        }
        assertThat(guard.candidates(List.of(1L, 2L))).containsExactly(1L, 2L);
    }

    @Test
    void aRecordKeyWithFilterColumns() throws Exception {
        shop.run("create table line (order_id bigint, item text, deleted_at date, amount int)");
        DataSource dataSource = shop.dataSource();
        List<String> key = List.of("order_id", "item");
        String sql = PostgresKeyLog.installSql("line", key, List.of("deleted_at"));
        var feed = PostgresKeyLog.feed(dataSource, "line", key, Line.class);
        shop.run(sql);
        Tail<Line> tail = shop.tail(feed);
        shop.run("insert into line values (1, 'cup')", "update line set amount = 2");
        assertThat(tail.catchUp()).containsExactly(new Line(1, "cup"));
    }
}
