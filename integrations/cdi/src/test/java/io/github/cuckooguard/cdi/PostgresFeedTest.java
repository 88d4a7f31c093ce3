package io.github.cuckooguard.cdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.postgres.PostgresKeyLog;
import io.github.cuckooguard.testing.PostgresServer;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Named;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostgresFeedTest {
    private static final String SETTINGS = App.quick("rows") + """
            cuckoo-guard.rows.jdbc.table=item
            cuckoo-guard.rows.jdbc.column=id
            cuckoo-guard.rows.jdbc.key-type=long
            cuckoo-guard.rows.jdbc.data-source=shop
            cuckoo-guard.rows.writes=postgres
            """;

    private static PostgresServer server;

    @Singleton
    static class Shop {
        @Produces
        @Named("shop")
        DataSource dataSource() {
            return server.dataSource();
        }
    }

    @Test
    void aRowFromAnotherWriterIsAdmittedFromItsCommit(@TempDir Path directory) throws Exception {
        try (PostgresServer started = PostgresServer.start()) {
            server = started;
            server.execute("create table item (id bigint primary key)", PostgresKeyLog.installSql("item", "id"));
            try (App app = new App(directory, SETTINGS, Shop.class)) {
                KeyGuard<Long> guard = app.guard();
                await().until(() -> !guard.mightExist(7));
                server.execute("insert into item values (7)");
                assertThat(guard.mightExist(7)).isTrue();
                await().until(() -> !guard.mightExist(8));
            }
        }
    }
}
