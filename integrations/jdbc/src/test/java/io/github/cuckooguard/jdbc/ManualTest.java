package io.github.cuckooguard.jdbc;

import static io.github.cuckooguard.jdbc.Guards.scanned;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySource;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The examples in docs/databases.md. */
class ManualTest {
    private final HikariDataSource dataSource = Db.pool("jdbc:h2:mem:" + Db.newName(), 2);

    @BeforeEach
    void createTables() throws Exception {
        Db.execute(
                dataSource,
                "create table account (tenant_id int, login varchar_ignorecase(20), phone varchar(40), deleted_at date)",
                "insert into account values (1, 'alice', '555-0100', null), (1, 'bob', null, current_date)");
    }

    @AfterEach
    void close() {
        dataSource.close();
    }

    @Test
    void oneColumn() {
        KeySource<String> logins = JdbcKeySource.of(dataSource, "account", "login", String.class);
        KeyGuard<String> guard =
                KeyGuard.builder(logins).name("logins").soleWriter().build();
        try (guard) {
            assertThat(guard.awaitReady(Guards.PATIENCE)).isTrue();
            assertThat(guard.candidates(List.of("ALICE", "carol"))).containsExactly("ALICE");
        }
    }

    @Test
    void compositeKeyAndFilter() throws Exception {
        record AccountKey(long tenant, String login) {}
        KeySource<AccountKey> accounts = JdbcKeySource.builder(dataSource, AccountKey.class)
                .table("account")
                .columns("tenant_id", "login")
                .where("deleted_at IS NULL")
                .build();
        assertThat(scanned(accounts)).containsExactly(new AccountKey(1, "alice"));
    }

    @Test
    void ownSql() throws Exception {
        KeySource<String> phones = JdbcKeySource.builder(dataSource, String.class)
                .scanSql("SELECT phone FROM account")
                .containsSql("SELECT 1 FROM account WHERE replace(phone, '-', '') = replace(?, '-', '')")
                .normalizer(phone -> phone.replace("-", ""))
                .build();
        try (var guard = Guards.ready(phones)) {
            assertThat(guard.candidates(List.of("5550-100", "555-0199"))).containsExactly("5550-100");
        }
    }
}
