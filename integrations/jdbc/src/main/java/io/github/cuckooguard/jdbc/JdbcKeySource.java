package io.github.cuckooguard.jdbc;

import io.github.cuckooguard.KeySink;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.KeyType;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import javax.sql.DataSource;

/**
 * The keys in a table of PostgreSQL, MariaDB, MySQL, H2 or SQLite.
 *
 * <p>The source reads from the catalogue which keys the column treats as equal, so that {@code ALICE} is admitted
 * wherever {@code WHERE login = 'ALICE'} finds {@code alice}. It refuses a column whose equality it does not know. A
 * scan gives every key or fails.
 *
 * <p>The data source must reach the primary, and give each borrower a connection of its own. The source holds one only
 * while it scans or confirms, and hands it back as it was found.
 *
 * @param <K> the class of the keys
 */
public final class JdbcKeySource<K> implements KeySource<K> {
    private final DataSource dataSource;
    private final Description description;
    private final KeyShape<K> shape;
    private final Duration confirmTimeout;
    private final Planner planner;

    JdbcKeySource(DataSource dataSource, Description description, KeyShape<K> shape, Duration confirmTimeout) {
        this.dataSource = dataSource;
        this.description = description;
        this.shape = shape;
        this.confirmTimeout = confirmTimeout;
        this.planner = new Planner(dataSource, description, shape.parts());
        shape.parts().forEach(part -> part.learnBy(planner::planSoon));
    }

    /**
     * The keys in one column. See {@link JdbcKeySourceBuilder#build} for what is checked when.
     *
     * @param table such as {@code product} or {@code shop.product}; see {@link SqlName}
     * @param keyClass Long, Integer, Short, Byte, BigInteger, BigDecimal, String, UUID or byte[], or a record of one
     * @throws RefusedKeyException if the column cannot be guarded with such keys
     */
    public static <K> JdbcKeySource<K> of(DataSource dataSource, String table, String column, Class<K> keyClass) {
        return builder(dataSource, keyClass).table(table).columns(column).build();
    }

    /** Describes composite keys, a row filter, your own SQL or your own equality. */
    public static <K> JdbcKeySourceBuilder<K> builder(DataSource dataSource, Class<K> keyClass) {
        return new JdbcKeySourceBuilder<>(dataSource, keyClass);
    }

    /**
     * Checks now, for a program that would rather stop than run unguarded, that the database is up, is no replica, and
     * lets this source scan the table.
     *
     * @throws SQLException if not
     * @throws RefusedKeyException if the column cannot be guarded
     */
    public void verify() throws SQLException {
        Job.start(dataSource, database -> {
                    requirePrimary(database);
                    return database.resultColumns(planner.fresh(database).scanSql());
                })
                .await(confirmTimeout);
    }

    @Override
    public KeyType<K> keyType() {
        return shape.keyType();
    }

    @Override
    public void scan(KeySink<K> sink) throws SQLException, InterruptedException {
        var scan = new Scan<>(shape);
        Job<Plan> job = Job.start(dataSource, database -> {
            requirePrimary(database);
            Plan plan = planner.fresh(database);
            scan.read(database, plan);
            return plan;
        });
        try {
            job.whenDone(scan::end);
            sink.onCancel(job::cancel);
            scan.drainTo(sink);
        } finally {
            job.stop();
        }
        job.await(Duration.ZERO);
    }

    /** True also for a key that cannot be asked about, such as text with a character that the column cannot hold. */
    @Override
    public boolean contains(K key) throws SQLException {
        return containsEach(List.of(key))[0];
    }

    @Override
    public int batchSize() {
        return Confirm.BATCH_SIZE;
    }

    @Override
    public boolean[] containsEach(List<K> keys) throws SQLException {
        if (!description.isConfirmable()) {
            var all = new boolean[keys.size()];
            Arrays.fill(all, true);
            return all;
        }
        return Job.start(dataSource, database -> {
                    requirePrimary(database);
                    return new Confirm<>(database, planner.latestOrFresh(database), shape, keys).run();
                })
                .await(confirmTimeout);
    }

    void checkAtStartup(Duration connectTimeout) {
        StartupCheck.run(dataSource, connectTimeout, database -> {
            Plan plan = planner.fresh(database);
            if (description.containsSql() != null && database.batchesChecks()) {
                plan.checkContainsSql(database);
            }
            return plan;
        });
    }

    private void requirePrimary(Database database) throws SQLException {
        String lag = description.trustServer() ? null : database.lag();
        if (lag != null) {
            throw new SQLException("the server " + lag + ", so it may lack keys of " + description
                    + ": give the source a DataSource for the primary");
        }
    }

    @Override
    public String toString() {
        return "JdbcKeySource(" + description + ")";
    }
}
