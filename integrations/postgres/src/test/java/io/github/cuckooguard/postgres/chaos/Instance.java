package io.github.cuckooguard.postgres.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.zaxxer.hikari.HikariDataSource;
import io.github.cuckooguard.GuardBuilder;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.jdbc.JdbcKeySource;
import io.github.cuckooguard.postgres.PostgresKeyLog;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import javax.sql.DataSource;

/**
 * One JVM of the chaos run, with a guard in each mode. It is told of each key and when its commit had returned, and
 * looks it up as early as each mode promises to admit it. It answers on its standard output.
 */
final class Instance {
    static final Duration MAX_LAG = Duration.ofMillis(200);

    private Instance() {}

    public static void main(String[] arguments) throws Exception {
        var pool = new HikariDataSource();
        pool.setJdbcUrl(arguments[0]);
        pool.setMaximumPoolSize(4);
        pool.setInitializationFailTimeout(-1);
        pool.setConnectionTimeout(1000);
        List<Checker> checkers = List.of(
                new Checker("strict", guard(pool).build(), Duration.ZERO),
                new Checker("maxLag", guard(pool).maxLag(MAX_LAG).build(), MAX_LAG));
        checkers.forEach(Thread::start);

        var commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line; (line = commands.readLine()) != null; ) {
            String[] words = line.split(" ", -1);
            switch (words[0]) {
                case "key" -> checkers.forEach(each -> each.expect(Long.parseLong(words[1]), Long.parseLong(words[2])));
                case "rebuild" -> checkers.forEach(Checker::rebuild);
                case "denying" -> answer(checkers.stream().allMatch(Checker::denies));
                case "sweep" -> {
                    long[] keys = allKeys(pool);
                    TimeUnit.NANOSECONDS.sleep(MAX_LAG.toNanos());
                    answer(checkers.stream().allMatch(each -> each.pending.isEmpty() && each.check(keys)));
                }
                default -> throw new IllegalArgumentException(line);
            }
        }
        System.exit(0);
    }

    private static void answer(boolean yes) {
        System.out.println("answer " + yes);
    }

    private static GuardBuilder<Long> guard(DataSource pool) {
        return KeyGuard.builder(JdbcKeySource.builder(pool, Long.class)
                        .table("product")
                        .columns("id")
                        .where("not hidden")
                        .build())
                .following(PostgresKeyLog.feed(pool, "product", "id", Long.class))
                .settlingTime(Duration.ZERO)
                .rebuildEvery(Duration.ofSeconds(2))
                .minRebuildInterval(Duration.ofMillis(200))
                // It would repair a fault before the run could see it.
                .audit(false);
    }

    private static long[] allKeys(DataSource pool) throws SQLException {
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("select id from product where not hidden")) {
            LongStream.Builder keys = LongStream.builder();
            while (rows.next()) {
                keys.add(rows.getLong(1));
            }
            return keys.build().toArray();
        }
    }

    private record Due(long key, long at) implements Delayed {
        @Override
        public long getDelay(TimeUnit unit) {
            return unit.convert(at - System.nanoTime(), TimeUnit.NANOSECONDS);
        }

        @Override
        public int compareTo(Delayed other) {
            return Long.signum(at - ((Due) other).at);
        }
    }

    private static final class Checker extends Thread {
        final KeyGuard<Long> guard;
        final BlockingQueue<Due> pending = new DelayQueue<>();
        private final String mode;
        private final long lag;
        private final List<Long> known = new ArrayList<>();

        Checker(String mode, KeyGuard<Long> guard, Duration lag) {
            this.mode = mode;
            this.guard = guard;
            this.lag = lag.toNanos();
            setUncaughtExceptionHandler((thread, e) -> System.out.println("fault " + mode + " threw " + e));
        }

        /** The time is on the monotonic clock, which the processes of one machine share. */
        void expect(long key, long committedBy) {
            pending.add(new Due(key, committedBy + lag));
        }

        @Override
        public void run() {
            while (true) {
                var batch = new ArrayList<Due>();
                try {
                    batch.add(pending.take());
                } catch (InterruptedException e) {
                    return;
                }
                pending.drainTo(batch);
                batch.forEach(due -> known.add(due.key()));
                // An older key too, which rebuilds and confirms have had time to lose.
                long older = known.get(ThreadLocalRandom.current().nextInt(known.size()));
                boolean denying = check(LongStream.concat(batch.stream().mapToLong(Due::key), LongStream.of(older))
                        .toArray());
                System.out.println("checked " + mode + " " + batch.size() + " " + denying);
            }
        }

        /** The next disruption may fail it, which is no fault. */
        void rebuild() {
            var unused = guard.rebuild();
        }

        boolean denies() {
            return check(new long[0]);
        }

        /** Reports a denied key, and returns whether the same lookup denied an absent one. */
        boolean check(long[] existing) {
            long absent = -1 - ThreadLocalRandom.current().nextLong(Long.MAX_VALUE);
            long[] admitted = guard.candidates(LongStream.concat(LongStream.of(existing), LongStream.of(absent))
                    .toArray());
            long found = LongStream.of(admitted).filter(key -> key != absent).count();
            if (found != existing.length) {
                System.out.println("fault " + mode + " denied " + (existing.length - found) + " existing keys");
            }
            return found == admitted.length;
        }
    }
}
