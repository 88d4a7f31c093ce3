package io.github.cuckooguard.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class PostgresServerTest {
    @Test
    void keepsItsDataUntilClosedAndThenLeavesNothing() throws Exception {
        String url;
        Path data;
        try (var server = PostgresServer.start();
                var bouncer = PgBouncer.inFrontOf(server)) {
            url = server.jdbcUrl();
            data = Path.of(ask(url, "show data_directory"));
            server.execute("create table t as select 7 as id");
            assertThat(ask(bouncer.jdbcUrl("postgres"), "table t")).isEqualTo("7");
            server.restart();
            try (var standby = server.startStandby()) {
                assertThat(ask(standby.jdbcUrl(), "select id from t where pg_is_in_recovery()"))
                        .isEqualTo("7");
            }
        }
        assertThat(data).doesNotExist();
        assertThatThrownBy(() -> ask(url, "select 1")).isInstanceOf(SQLException.class);
    }

    private static String ask(String url, String query) throws SQLException {
        try (var connection = DriverManager.getConnection(url);
                var row = connection.createStatement().executeQuery(query)) {
            row.next();
            return row.getString(1);
        }
    }
}
