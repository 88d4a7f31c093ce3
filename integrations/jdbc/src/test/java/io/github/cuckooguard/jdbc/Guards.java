package io.github.cuckooguard.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.GuardBuilder;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySink;
import io.github.cuckooguard.KeySource;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;

/** Ways to use a source in a test. */
final class Guards {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    private Guards() {}

    /** A source with far more rows than a test could wait for, or a heap could hold. */
    static JdbcKeySource<Long> endless(DataSource dataSource, String table) {
        return JdbcKeySource.builder(dataSource, Long.class)
                .scanSql("select a.id from %1$s a, %1$s b, %1$s c, %1$s d".formatted(table))
                .containsSql("select 1 from " + table + " where id = ?")
                .build();
    }

    static <K> KeyGuard<K> starting(KeySource<K> source) {
        return builder(source).build();
    }

    static <K> GuardBuilder<K> builder(KeySource<K> source) {
        return KeyGuard.builder(source)
                .name(Db.newName())
                .soleWriter()
                .settlingTime(Duration.ZERO)
                .minRebuildInterval(Duration.ZERO)
                .falsePositiveRate(1e-6)
                .audit(false);
    }

    static <K> KeyGuard<K> ready(KeySource<K> source) throws Exception {
        KeyGuard<K> guard = starting(source);
        guard.rebuild().get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        return guard;
    }

    /** The keys of one scan. Those that came unboxed are Longs. */
    static <K> List<Object> scanned(KeySource<K> source) throws Exception {
        var keys = new ArrayList<Object>();
        source.scan(sink(keys::add));
        return keys;
    }

    interface Receiver {
        void accept(Object key) throws Exception;
    }

    static <K> KeySink<K> sink(Receiver receiver) {
        return new KeySink<>() {
            @Override
            public void accept(K key) {
                receive(key);
            }

            @Override
            public void acceptLong(long key) {
                receive(key);
            }

            @Override
            public void onCancel(Runnable abort) {}

            private void receive(Object key) {
                try {
                    receiver.accept(key);
                } catch (Exception e) {
                    throw new IllegalStateException(e);
                }
            }
        };
    }

    static void eventually(String what, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.call()) {
            assertThat(System.nanoTime() - deadline).as(what).isNegative();
            Thread.sleep(10);
        }
    }
}
