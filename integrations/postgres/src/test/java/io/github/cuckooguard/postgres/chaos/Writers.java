package io.github.cuckooguard.postgres.chaos;

import java.io.IOException;
import java.io.StringReader;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import org.postgresql.PGConnection;

/** Threads that make keys exist with plain SQL, in every way, and announce each once it has committed for good. */
final class Writers implements AutoCloseable {
    private static final String INSERT = "insert into product values (KEY)";
    private static final String COPY = "copy product (id) from stdin";

    /** Each statement commits once, or rolls back. After the last, KEY exists. KEY + 1 is never announced. */
    private static final List<List<String>> WAYS = List.of(
            List.of(INSERT),
            List.of(COPY),
            List.of(INSERT + " on conflict (id) do update set hidden = false"),
            List.of("merge into product using (values (KEY)) v (k) on id = k when not matched then insert values (k)"),
            List.of("insert into product values (KEY + 1)", "update product set id = KEY where id = KEY + 1"),
            List.of("insert into product values (KEY, true)", "update product set hidden = false where id = KEY"),
            List.of(INSERT, "delete from product where id = KEY", INSERT),
            List.of("begin; " + INSERT + "; rollback", INSERT),
            List.of("begin; set local session_replication_role = replica; " + INSERT + "; commit"),
            // Commits after transactions that began later.
            List.of("begin; " + INSERT + "; select pg_sleep(0.005); commit"),
            List.of("begin; " + INSERT + "; prepare transaction 'KEY'", "commit prepared 'KEY'"));

    private final AtomicLong commits = new AtomicLong();
    private final AtomicLong keys = new AtomicLong();
    private final List<Thread> threads = new ArrayList<>();
    private final LongConsumer announce;
    private final Tally tally;
    private volatile long quota;
    private volatile boolean closed;

    Writers(List<String> jdbcUrls, LongConsumer announce, Tally tally) {
        this.announce = announce;
        this.tally = tally;
        for (int i = 0; i < 6; i++) {
            String url = jdbcUrls.get(i % jdbcUrls.size());
            var random = new SplittableRandom(i);
            threads.add(new Thread(() -> write(url, random)));
        }
        threads.forEach(Thread::start);
    }

    long commits() {
        return commits.get();
    }

    long newKey() {
        return keys.addAndGet(2);
    }

    /** Writes flat out for so many more commits, and after that slowly. */
    void allow(long more) {
        quota = commits() + more;
    }

    boolean hasQuotaLeft() {
        return commits() < quota;
    }

    private void write(String url, SplittableRandom random) {
        String unfinished = null;
        while (!closed) {
            try (Connection connection = DriverManager.getConnection(url);
                    Statement statement = connection.createStatement()) {
                if (unfinished != null) {
                    finish(statement, unfinished);
                }
                while (!closed) {
                    long key = newKey();
                    unfinished = Long.toString(key);
                    for (String sql : WAYS.get(random.nextInt(WAYS.size()))) {
                        run(statement, sql, unfinished);
                    }
                    announce.accept(key);
                    LockSupport.parkNanos(hasQuotaLeft() ? 0 : 30_000_000);
                }
            } catch (SQLException | IOException e) {
                // Only a lost connection may fail a write.
                if (e instanceof SQLException sql
                        && !String.valueOf(sql.getSQLState()).matches("(08|57|55000).*")) {
                    tally.fault("a write failed: " + sql.getSQLState() + " " + e);
                }
                LockSupport.parkNanos(50_000_000);
            }
        }
    }

    /** A transaction that was prepared when the connection or the server went down commits now. */
    private void finish(Statement statement, String key) throws SQLException {
        if (statement
                .executeQuery("select from pg_prepared_xacts where gid = '" + key + "'")
                .next()) {
            statement.execute("commit prepared '" + key + "'");
            announce.accept(Long.parseLong(key));
        }
    }

    private void run(Statement statement, String sql, String key) throws SQLException, IOException {
        if (sql.equals(COPY)) {
            statement.getConnection().unwrap(PGConnection.class).getCopyAPI().copyIn(sql, new StringReader(key + "\n"));
        } else {
            statement.execute(sql.replace("KEY", key));
        }
        if (!sql.endsWith("rollback") && !sql.contains("prepare transaction")) {
            commits.incrementAndGet();
        }
    }

    @Override
    public void close() throws InterruptedException {
        closed = true;
        for (Thread thread : threads) {
            thread.join();
        }
    }
}
