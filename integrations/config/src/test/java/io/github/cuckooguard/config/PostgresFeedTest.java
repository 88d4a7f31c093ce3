package io.github.cuckooguard.config;

import static io.github.cuckooguard.config.Texts.PLAIN;
import static io.github.cuckooguard.config.Texts.ready;
import static io.github.cuckooguard.config.Texts.start;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cuckooguard.config.GuardSettingsTest.OneKey;
import io.github.cuckooguard.config.TableSourceTest.TenantKey;
import io.github.cuckooguard.postgres.PostgresKeyLog;
import io.github.cuckooguard.testing.PostgresServer;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class PostgresFeedTest {
    private static final String OWN_SOURCE = "source=" + OneKey.class.getName();
    private static PostgresServer server;
    private static String following;

    @BeforeAll
    static void startServer() {
        server = PostgresServer.start();
        following = "writes=postgres\nfeed-timeout=1m\naudit=false\njdbc.url=" + server.jdbcUrl();
    }

    @AfterAll
    static void stopServer() {
        if (server != null) {
            server.close();
        }
    }

    @Test
    void followsACompositeKeyInASchema() throws SQLException {
        server.execute(
                "create schema shop",
                "create table shop.item (tenant int, id bigint)",
                PostgresKeyLog.installSql("shop.item", "tenant", "id"));
        var key = new TenantKey(7, 1);
        try (var guard = ready(
                PLAIN,
                following,
                "jdbc.schema=shop",
                "jdbc.table=item",
                "jdbc.column=tenant, id",
                "jdbc.key-type=" + TenantKey.class.getName())) {
            assertThat(guard.mightExist(key)).isFalse();

            server.execute("insert into shop.item values (7, 1)");

            assertThat(guard.mightExist(key)).isTrue();
        }
    }

    @Test
    void feedsASourceClass() throws SQLException {
        server.execute("create table product (id bigint)", PostgresKeyLog.installSql("product", "id"));
        try (var guard = ready(PLAIN, following, OWN_SOURCE, "jdbc.table=product", "jdbc.column=id")) {
            server.execute("insert into product values (2)");

            assertThat(guard.candidates(List.of(1L, 2L, 3L))).containsExactly(1L, 2L);
        }
    }

    @Test
    void besideASourceClassItNeedsATableAndNoMore() {
        assertThatThrownBy(() -> start(PLAIN, following, OWN_SOURCE)).hasMessageContaining("jdbc.table is missing");
        assertThatThrownBy(
                        () -> start(PLAIN, following, OWN_SOURCE, "jdbc.table=t", "jdbc.column=id", "jdbc.where=live"))
                .hasMessageContaining("jdbc.where=live: has no effect");
    }
}
