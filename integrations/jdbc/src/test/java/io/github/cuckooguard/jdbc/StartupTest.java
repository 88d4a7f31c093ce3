package io.github.cuckooguard.jdbc;

import static io.github.cuckooguard.jdbc.Guards.PATIENCE;
import static io.github.cuckooguard.jdbc.Guards.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.cuckooguard.GuardState;
import io.github.cuckooguard.KeyWrite;
import io.github.cuckooguard.testing.PostgresServer;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A database that is not ready delays the guard, not the application. */
@Timeout(180)
class StartupTest {
    @Test
    void learnsTheColumnOnceTheServerIsUp() throws Exception {
        try (var server = PostgresServer.start()) {
            server.execute("create extension citext", "create table t (k citext)", "insert into t values ('alice')");
            server.stop();
            var source = JdbcKeySource.of(server.dataSource(), "t", "k", String.class);
            assertThatThrownBy(source::verify).isInstanceOf(SQLException.class);
            try (var guard = Guards.starting(source)) {
                eventually("a scan fails", () -> guard.stats().failedRebuilds() > 0);
                assertThat(guard.status().state()).isEqualTo(GuardState.STARTING);
                assertThat(guard.mightExist("bob")).isTrue();

                server.resume();
                assertThat(guard.awaitReady(PATIENCE)).isTrue();
                assertThat(guard.mightExist("ALICE")).isTrue();
                assertThat(guard.mightExist("bob")).isFalse();
            }
        }
    }

    @Test
    void manySourcesWaitOnceForAServerThatNeverAnswers() throws Exception {
        var end = new CountDownLatch(1);
        var attempts = new AtomicInteger();
        DataSource silent = Fakes.dataSource(() -> {
            attempts.incrementAndGet();
            end.await();
            throw new SQLException("down");
        });
        try {
            for (int i = 0; i < 5; i++) {
                JdbcKeySource.builder(silent, Long.class)
                        .table("t")
                        .columns("id")
                        .startupTimeout(Duration.ofMillis(50))
                        .build();
            }
            eventually("it is tried", () -> attempts.get() > 0);
            assertThat(attempts).hasValue(1);
        } finally {
            end.countDown();
        }
    }

    @Test
    void startsUnderSteadyWritesThoughItsTableWasCreatedLate() throws Exception {
        String table = Db.newName();
        var source = JdbcKeySource.of(Db.H2.shared(), table, "k", String.class);
        // The first write precedes the first scan, and each begins before the last has ended.
        try (var guard =
                Guards.builder(source).settlingTime(Duration.ofMillis(500)).build()) {
            var open = new ArrayDeque<KeyWrite<String>>();
            open.add(guard.beginWrite("first"));
            Db.H2.execute(
                    "create table " + table + " (k varchar_ignorecase(20))",
                    "insert into " + table + " values ('first')");
            eventually("the guard denies", () -> {
                open.add(guard.beginWrite("next"));
                open.remove().committed();
                return !guard.mightExist("absent");
            });
            assertThat(guard.mightExist("FIRST")).isTrue();
            assertThat(guard.mightExist("NEXT")).isTrue();
        }
    }

    @Test
    void aColumnThatIsRefusedLateShowsInTheStatus() throws Exception {
        String table = Db.newName();
        var source = JdbcKeySource.of(Db.H2.shared(), table, "k", String.class);
        Db.H2.execute("create table " + table + " (k date)");
        try (var guard = Guards.starting(source)) {
            eventually("it is refused", () -> guard.status().reason().contains("(DATE) cannot be guarded"));
            assertThat(guard.mightExist("2020-01-01")).isTrue();
        }
    }
}
