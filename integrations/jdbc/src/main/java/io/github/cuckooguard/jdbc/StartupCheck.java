package io.github.cuckooguard.jdbc;

import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import javax.sql.DataSource;

/** Lets a database that is up refuse a key at start-up, without letting one that is down hold the application up. */
final class StartupCheck {
    private static final Duration CATALOGUE_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration SILENCE_REMEMBERED = Duration.ofSeconds(30);

    /** When each data source last kept silent, so that many guards on one cost a single wait. */
    private static final Map<DataSource, Long> SILENT = Collections.synchronizedMap(new WeakHashMap<>());

    private StartupCheck() {}

    static void run(DataSource dataSource, Duration connectTimeout, Job.Work<Plan> check) {
        Long silentAt = SILENT.get(dataSource);
        if (connectTimeout.isZero()
                || (silentAt != null && System.nanoTime() - silentAt < SILENCE_REMEMBERED.toNanos())) {
            return;
        }
        Job<Plan> job = Job.start(dataSource, check);
        try {
            if (job.awaitConnection(connectTimeout)) {
                job.await(CATALOGUE_TIMEOUT);
            } else {
                SILENT.put(dataSource, System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RefusedKeyException e) {
            throw e;
        } catch (SQLException | RuntimeException ignored) {
            // Every scan repeats the check, and the guard reports why one fails.
        } finally {
            job.cancel();
        }
    }
}
