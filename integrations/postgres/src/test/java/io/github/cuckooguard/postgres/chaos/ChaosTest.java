package io.github.cuckooguard.postgres.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.postgres.PostgresKeyLog;
import io.github.cuckooguard.testing.PgBouncer;
import io.github.cuckooguard.testing.PostgresServer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Three JVMs, each with a guard in both modes, follow plain-SQL writers through every fault. No existing key may be
 * denied, and after each fault every guard must deny again.
 *
 * <p>By default this is one short run in which some connect directly and some through PgBouncer. {@code
 * -Dchaos.commits=100000} makes it two long runs, one for each route.
 */
class ChaosTest {
    private static final Long LONG_RUN = Long.getLong("chaos.commits");

    enum Route {
        DIRECT,
        PGBOUNCER,
        MIXED
    }

    enum Fault {
        REBUILD,
        SIGSTOP,
        SIGSTOP_PAST_PRUNING,
        KILL_9,
        CUT_CONNECTIONS,
        UNLOGGED_WRITE,
        RESTART,
        CRASH
    }

    private final Tally tally = new Tally();
    private final List<Jvm> jvms = new CopyOnWriteArrayList<>();
    private PostgresServer server;
    private List<String> urls;
    private Writers writers;

    static Stream<Route> routes() {
        return LONG_RUN == null ? Stream.of(Route.MIXED) : Stream.of(Route.DIRECT, Route.PGBOUNCER);
    }

    @ParameterizedTest
    @MethodSource("routes")
    @Timeout(1800)
    void noExistingKeyIsDenied(Route route) throws Exception {
        long commits = LONG_RUN == null ? 2000 : LONG_RUN;
        int faults = Fault.values().length * (LONG_RUN == null ? 1 : 3);
        try (PostgresServer started = PostgresServer.start();
                PgBouncer bouncer = PgBouncer.inFrontOf(started)) {
            server = started;
            server.execute(
                    "create table product (id bigint primary key, hidden boolean not null default false)",
                    PostgresKeyLog.installSql("product", "id"));
            urls = switch (route) {
                case DIRECT -> List.of(server.jdbcUrl());
                case PGBOUNCER -> List.of(bouncer.jdbcUrl("postgres"));
                case MIXED -> List.of(server.jdbcUrl(), bouncer.jdbcUrl("postgres"));
            };
            for (int i = 0; i < 3; i++) {
                jvms.add(start(i));
            }
            try (Writers running = new Writers(urls, this::announce, tally)) {
                writers = running;
                awaitAll("denying");
                for (int i = 0; i < faults; i++) {
                    long half = commits / faults / 2 + 1;
                    write(half);
                    writers.allow(half);
                    cause(Fault.values()[i % Fault.values().length], i % jvms.size());
                    awaitAll("denying");
                    write(half);
                }
            }
            awaitAll("sweep");
            stopInstances();
        }
        System.out.println(route + ": " + writers.commits() + " commits, " + faults + " disruptions, " + tally);
        assertThat(tally.faults()).isEmpty();
        assertThat(writers.commits()).isGreaterThanOrEqualTo(commits);
        assertThat(tally.checkedWhileDenying("strict")).isGreaterThan(commits / 10);
        assertThat(tally.checkedWhileDenying("maxLag")).isGreaterThan(commits / 10);
    }

    private void cause(Fault fault, int victim) throws Exception {
        switch (fault) {
            case REBUILD -> jvms.forEach(jvm -> jvm.tell("rebuild"));
            case SIGSTOP, SIGSTOP_PAST_PRUNING -> {
                jvms.get(victim).signal("STOP");
                // Long enough that the keys waiting for it are overdue in both modes.
                Thread.sleep(2 * Instance.MAX_LAG.toMillis());
                for (int minute = 0; fault == Fault.SIGSTOP_PAST_PRUNING && minute < 2; minute++) {
                    server.execute(
                            "update product_id_keylog_state set marked_at = marked_at - interval '61 seconds'",
                            "do 'begin while product_id_keylog_prune() loop end loop; end'");
                }
                jvms.get(victim).signal("CONT");
            }
            case KILL_9 -> {
                jvms.get(victim).close();
                jvms.set(victim, start(victim));
            }
            case CUT_CONNECTIONS ->
                server.execute("select pg_terminate_backend(pid) from pg_stat_activity"
                        + " where backend_type = 'client backend' and pid <> pg_backend_pid()");
            case UNLOGGED_WRITE -> {
                long key = writers.newKey();
                server.execute("begin; alter table product disable trigger all; insert into product values (" + key
                        + "); alter table product enable always trigger product_id_keylog; commit");
                announce(key);
            }
            case RESTART -> server.restart();
            case CRASH -> {
                server.crash();
                server.resume();
            }
        }
    }

    private Jvm start(int number) throws Exception {
        return new Jvm(urls.get(number % urls.size()), tally);
    }

    private void announce(long key) {
        String command = "key " + key + " " + System.nanoTime();
        jvms.forEach(jvm -> jvm.tell(command));
    }

    private void write(long commits) throws InterruptedException {
        writers.allow(commits);
        while (writers.hasQuotaLeft()) {
            assertThat(tally.faults()).isEmpty();
            Thread.sleep(5);
        }
    }

    private void awaitAll(String question) throws InterruptedException {
        for (Jvm jvm : jvms) {
            jvm.await(question);
        }
    }

    @AfterEach
    void stopInstances() throws InterruptedException {
        for (Jvm jvm : jvms) {
            jvm.close();
        }
    }
}
