package io.github.cuckooguard.jdbc;

import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Makes the plans of one source, and keeps the latest. */
final class Planner {
    private static final System.Logger LOG = System.getLogger("io.github.cuckooguard.jdbc");
    private static final Duration RETRY = Duration.ofSeconds(1);
    private static final Duration HUNG = Duration.ofSeconds(30);

    private final DataSource dataSource;
    private final Description description;
    private final List<KeyPart> parts;
    private volatile @Nullable Plan latest;
    private volatile boolean refusalLogged;
    private @Nullable Job<Plan> attempt;
    private long attemptedAt;

    Planner(DataSource dataSource, Description description, List<KeyPart> parts) {
        this.dataSource = dataSource;
        this.description = description;
        this.parts = parts;
    }

    Plan fresh(Database database) throws SQLException {
        latest = null;
        Plan plan = Plan.make(database, description, parts);
        latest = plan;
        return plan;
    }

    Plan latestOrFresh(Database database) throws SQLException {
        Plan known = latest;
        return known == null ? fresh(database) : known;
    }

    /**
     * Plans in the background. A guard starts no scan soon after a write whose key has no form, so under steady writes a
     * column that could not be read at start-up would otherwise never be.
     */
    synchronized void planSoon() {
        long now = System.nanoTime();
        if (attempt != null) {
            if (now - attemptedAt < (attempt.isDone() ? RETRY : HUNG).toNanos()) {
                return;
            }
            attempt.cancel();
        }
        attemptedAt = now;
        attempt = Job.start(dataSource, database -> {
            try {
                return fresh(database);
            } catch (RefusedKeyException e) {
                // No scan may come to report it.
                LOG.log(refusalLogged ? Level.DEBUG : Level.WARNING, e.getMessage());
                refusalLogged = true;
                throw e;
            }
        });
    }
}
