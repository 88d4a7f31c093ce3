package io.github.cuckooguard.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.annotations.GuardedLookup;
import io.github.cuckooguard.postgres.PostgresKeyLog;
import io.github.cuckooguard.testing.PostgresServer;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.annotation.Transactional;

class PostgresTest {
    @EnableAutoConfiguration(
            excludeName = {
                "org.springframework.boot.autoconfigure.orm.jpa.HibernateJpaAutoConfiguration",
                "org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration"
            })
    static class Application {}

    static class Items {
        private final JdbcTemplate jdbc;

        Items(JdbcTemplate jdbc) {
            this.jdbc = jdbc;
        }

        @Transactional(readOnly = true)
        @GuardedLookup("ids")
        public boolean exists(long id) {
            return !jdbc.queryForList("select id from item where id = ?", id).isEmpty();
        }
    }

    @Test
    void aRowThatAnotherClientCommitsIsFoundAtOnce() throws SQLException {
        try (PostgresServer server = PostgresServer.start()) {
            server.execute("create table item(id bigint primary key)", PostgresKeyLog.installSql("item", "id"));
            try (var context = Apps.builder(List.of(Application.class, Items.class))
                    .run(Apps.arguments(Apps.quick(
                            "ids",
                            "postgres",
                            "cuckoo-guard.ids.jdbc.table=item",
                            "cuckoo-guard.ids.jdbc.column=id",
                            "cuckoo-guard.ids.jdbc.key-type=long",
                            "cuckoo-guard.ids.feed-timeout=60s",
                            "spring.data.jpa.repositories.enabled=false",
                            "spring.datasource.url=" + server.jdbcUrl(),
                            "spring.datasource.username=" + PostgresServer.USER)))) {
                KeyGuard<Long> guard = Apps.ready(context, "ids");
                Items items = context.getBean(Items.class);
                for (long id = 1; id <= 10; id++) {
                    assertThat(items.exists(id)).isFalse();
                    server.execute("insert into item values (" + id + ")");
                    assertThat(items.exists(id)).isTrue();
                }
                assertThat(guard.stats().denials()).isGreaterThan(5);
            }
        }
    }
}
