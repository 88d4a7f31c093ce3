package io.github.cuckooguard.testing;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class MariaDbServerTest {
    @Test
    void keepsItsDataAcrossARestart() throws Exception {
        try (var server = MariaDbServer.start()) {
            server.execute("create table t (id int primary key)", "insert into t values (7)");
            server.stop();
            assertThatThrownBy(() -> server.execute("select 1")).isInstanceOf(SQLException.class);
            server.resume();
            assertThatThrownBy(() -> server.execute("insert into t values (7)")).hasMessageContaining("Duplicate");
        }
    }
}
