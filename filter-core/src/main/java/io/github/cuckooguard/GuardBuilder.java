package io.github.cuckooguard;

import static java.util.Objects.requireNonNull;

import io.github.cuckooguard.internal.Sizing;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Configures a {@link KeyGuard}. One of {@link #soleWriter} and {@link #following} is required.
 *
 * @param <K> the type of the keys
 */
public final class GuardBuilder<K> {
    private static final AtomicInteger UNNAMED = new AtomicInteger();
    private static final Duration SHORTEST = Duration.ofMillis(1);
    private static final Duration LONGEST = Duration.ofDays(3650);

    private final KeySource<K> source;
    private @Nullable String name;
    private boolean soleWriter;
    private @Nullable KeyFeed<K> feed;
    private long expectedKeys;
    private int fingerprintBits = 16;
    private long commitGrace = TimeUnit.SECONDS.toNanos(60);
    private long settlingTime = TimeUnit.SECONDS.toNanos(1);
    private long rebuildEvery = TimeUnit.HOURS.toNanos(1);
    private long minRebuildInterval = TimeUnit.SECONDS.toNanos(10);
    private long scanTimeout = TimeUnit.MINUTES.toNanos(5);
    private long maxMemory = Runtime.getRuntime().maxMemory() / 4;
    private long maxLag;
    private long feedTimeout = TimeUnit.MILLISECONDS.toNanos(250);
    private int maxCatchUpsPerSecond = 500;
    private GuardMode mode = GuardMode.DENY;
    private boolean audit = true;
    private boolean jmx = true;

    GuardBuilder(KeySource<K> source) {
        this.source = requireNonNull(source, "source");
    }

    /** The name in logs, threads, JMX and metrics. Default: {@code guard-1}, {@code guard-2} and so on. */
    public GuardBuilder<K> name(String name) {
        boolean usable = !name.isBlank() && name.chars().noneMatch(Character::isISOControl);
        require(
                usable,
                "name",
                '"' + name.replaceAll("\\p{Cc}", "?") + '"',
                "a name on one line, such as \"products\"");
        this.name = name;
        return this;
    }

    /** States that only this process adds keys to the source, and always inside {@link KeyGuard#beginWrite}. */
    public GuardBuilder<K> soleWriter() {
        soleWriter = true;
        return this;
    }

    /**
     * Learns of writes from a feed, so that anyone may write. A denial waits for a catch-up that began after its lookup,
     * unless {@link #maxLag} is set.
     */
    public GuardBuilder<K> following(KeyFeed<K> feed) {
        this.feed = requireNonNull(feed, "feed");
        return this;
    }

    /** Denies without waiting for the feed. A key written elsewhere may be denied for this long after its commit. */
    public GuardBuilder<K> maxLag(Duration maxLag) {
        this.maxLag = nanos("maxLag", maxLag, SHORTEST);
        return this;
    }

    /** Sizes the first table, which spares a large source a counting scan. A wrong hint costs time, never answers. */
    public GuardBuilder<K> expectedKeys(long expectedKeys) {
        require(expectedKeys >= 0, "expectedKeys", expectedKeys, "0 or more");
        this.expectedKeys = expectedKeys;
        return this;
    }

    /** The most absent keys to admit, as a share; it picks the fingerprint width. Default: 0.00012, which is 16 bits. */
    public GuardBuilder<K> falsePositiveRate(double rate) {
        require(rate >= 2e-9 && rate <= 0.04, "falsePositiveRate", rate, "a share from 0.000000002 to 0.04 (4%)");
        fingerprintBits = Sizing.bitsFor(rate);
        return this;
    }

    /** The longest that a transaction may go on after its {@link KeyWrite} is closed. Default: 60 seconds. */
    public GuardBuilder<K> commitGrace(Duration commitGrace) {
        this.commitGrace = nanos("commitGrace", commitGrace, Duration.ZERO);
        return this;
    }

    /** The wait before the first scan, for commits that an earlier process left in flight. Default: 1 second. */
    public GuardBuilder<K> settlingTime(Duration settlingTime) {
        this.settlingTime = nanos("settlingTime", settlingTime, Duration.ZERO);
        return this;
    }

    /** The age at which a table is rebuilt, give or take a tenth. Default: 1 hour. */
    public GuardBuilder<K> rebuildEvery(Duration age) {
        this.rebuildEvery = nanos("rebuildEvery", age, SHORTEST);
        return this;
    }

    /**
     * The least time from one rebuild to the next that the guard starts by itself. A guard with no table waits a second
     * at most. Default: 10 seconds.
     */
    public GuardBuilder<K> minRebuildInterval(Duration interval) {
        this.minRebuildInterval = nanos("minRebuildInterval", interval, Duration.ZERO);
        return this;
    }

    /**
     * How long a scan may go without a key, or any other call to the source or the feed without an end, before it is
     * given up. Default: 5 minutes.
     */
    public GuardBuilder<K> scanTimeout(Duration timeout) {
        this.scanTimeout = nanos("scanTimeout", timeout, SHORTEST);
        return this;
    }

    /** The largest table to build, in bytes; a rebuild holds two. Default: a quarter of the heap. */
    public GuardBuilder<K> maxMemory(long bytes) {
        require(bytes >= 4096, "maxMemory", bytes, "4096 bytes or more");
        this.maxMemory = bytes;
        return this;
    }

    /** The longest that a lookup waits for a catch-up before its key is admitted. Default: 250 milliseconds. */
    public GuardBuilder<K> feedTimeout(Duration timeout) {
        this.feedTimeout = nanos("feedTimeout", timeout, SHORTEST);
        return this;
    }

    /** The most catch-ups in a second, however many lookups wait. Default: 500. */
    public GuardBuilder<K> maxCatchUpsPerSecond(int rate) {
        require(rate >= 1, "maxCatchUpsPerSecond", rate, "1 or more");
        this.maxCatchUpsPerSecond = rate;
        return this;
    }

    /** The mode to start in. Default: {@link GuardMode#DENY}. */
    public GuardBuilder<K> mode(GuardMode mode) {
        this.mode = requireNonNull(mode, "mode");
        return this;
    }

    /** Whether to check a sample of denials against the source, with one query a second at most. Default: true. */
    public GuardBuilder<K> audit(boolean audit) {
        this.audit = audit;
        return this;
    }

    /** Whether to register a {@link KeyGuardMXBean}. Default: true. */
    public GuardBuilder<K> jmx(boolean jmx) {
        this.jmx = jmx;
        return this;
    }

    /** Starts a guard and returns at once. It admits every key until its first scan is complete. */
    public KeyGuard<K> build() {
        Settings settings = settings(Settings.Limits.forThisHeap());
        return start(settings, new DaemonThreads(settings.name()), new SecureRandom());
    }

    KeyGuard<K> start(Settings settings, Background background, RandomGenerator seeds) {
        return new KeyGuard<>(new Engine<>(settings, source, feed, background, seeds));
    }

    Settings settings(Settings.Limits limits) {
        if (soleWriter == (feed != null)) {
            throw new IllegalStateException("A guard must hear of every write, or it would deny keys that exist. Call"
                    + " exactly one of soleWriter(), if only this process adds keys and always inside beginWrite, and"
                    + " following(feed), if other instances, scripts or services add keys too.");
        }
        if (soleWriter && maxLag != 0) {
            throw new IllegalStateException("maxLag is " + Duration.ofNanos(maxLag)
                    + ", but a soleWriter() has no feed to lag behind. Remove maxLag, or use following(feed).");
        }
        return new Settings(
                name != null ? name : "guard-" + UNNAMED.incrementAndGet(),
                expectedKeys,
                fingerprintBits,
                commitGrace,
                settlingTime,
                rebuildEvery,
                minRebuildInterval,
                scanTimeout,
                maxMemory,
                maxLag,
                feedTimeout,
                TimeUnit.SECONDS.toNanos(1) / maxCatchUpsPerSecond,
                mode,
                audit,
                jmx,
                limits);
    }

    private static long nanos(String setting, Duration value, Duration least) {
        boolean inRange = requireNonNull(value, setting).compareTo(least) >= 0 && value.compareTo(LONGEST) <= 0;
        require(
                inRange,
                setting,
                value,
                "a duration from " + least.toMillis() + " ms to " + LONGEST.toDays() + " days");
        return value.toNanos();
    }

    private static void require(boolean valid, String setting, Object value, String fix) {
        if (!valid) {
            throw new IllegalArgumentException(setting + " is " + value + ". Use " + fix + ".");
        }
    }
}
