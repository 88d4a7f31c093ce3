package io.github.cuckooguard;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Answers lookups of keys that do not exist, so that they never reach the database.
 *
 * <p>"Absent" is certain: <b>a key that exists is never denied</b>, provided that the guard hears of every write in the
 * way that its builder was told. "Might exist" is not: a few absent keys are admitted, and in any doubt the guard stands
 * aside and admits them all. It never fails a write. All methods are thread-safe and may be called after {@link #close};
 * keys must not be null.
 *
 * @param <K> the type of the keys
 */
public final class KeyGuard<K> implements AutoCloseable {
    private final Keys<K> keys;
    private final Lookups<K> lookups;
    private final BulkLookup<K> bulk;
    private final Engine<K> engine;
    private final @Nullable GuardBean<K> bean;

    KeyGuard(Engine<K> engine) {
        this.engine = engine;
        this.keys = engine.keys;
        this.lookups = engine.lookups;
        this.bulk = new BulkLookup<>(keys, lookups);
        this.bean = engine.settings.jmx() ? GuardBean.register(engine) : null;
        engine.start();
    }

    public static <K> GuardBuilder<K> builder(KeySource<K> source) {
        return new GuardBuilder<>(source);
    }

    /**
     * False only if the key does not exist. With a feed and no {@code maxLag}, a denial first waits for the feed to catch
     * up; an admitted key never waits.
     */
    public boolean mightExist(K key) {
        // Not handing on a boxed number lets the compiler do away with the box.
        return lookups.mightExist(keys.digest(key), keys.areNumbers() ? null : key);
    }

    /** {@link #mightExist(Object)} for {@code Long} and {@code Integer} keys, without boxing. */
    public boolean mightExist(long key) {
        return lookups.mightExist(keys.digestOfNumber(key), keys.areNumbers() ? null : Long.valueOf(key));
    }

    /** {@link #mightExist(Object)} without blocking. The result is complete at once unless it needs a catch-up. */
    public CompletableFuture<Boolean> mightExistAsync(K key) {
        return lookups.mightExistAsync(keys.digest(key), key, keys);
    }

    /** Whether it follows a feed, and so may not know of an undeclared key before its commit. */
    public boolean followsFeed() {
        return engine.feed != null;
    }

    /** Whether a denial waits for a feed. It never changes; if false, no lookup blocks. */
    public boolean waitsForFeed() {
        return engine.feed != null && engine.feed.isStrict();
    }

    /** The keys that might exist, in their order and with their repeats, as a new list. It waits for a feed once. */
    public List<K> candidates(Iterable<? extends K> keys) {
        return bulk.candidates(keys);
    }

    /** {@link #candidates(Iterable)} for {@code Long} and {@code Integer} keys, without boxing. */
    public long[] candidates(long[] keys) {
        return bulk.candidates(keys);
    }

    /** {@link #candidates(Iterable)} without blocking. The result is complete at once unless it needs a catch-up. */
    public CompletableFuture<List<K>> candidatesAsync(Iterable<? extends K> keys) {
        return bulk.candidatesAsync(keys);
    }

    /**
     * Reports what the load of an admitted key found. The adapters do this for you. It gives the observed false-positive
     * rate, stops a false positive that keeps being asked for, and is how shadow mode learns of a wrong denial.
     */
    public void recordLoad(K key, boolean found) {
        engine.loads.record(key, found);
    }

    /**
     * Declares a key before it is written to the source. Inside a transaction it is enough to do so before the commit, so
     * an id that the database generates can be declared after its insert.
     */
    public KeyWrite<K> beginWrite(K key) {
        return engine.writes.begin(key);
    }

    /** {@link #beginWrite} for several keys, or for none yet. */
    public KeyWrite<K> beginWriteAll(Iterable<? extends K> keys) {
        return engine.writes.beginAll(keys);
    }

    /**
     * Begins an insert that commits before its generated id is known, as in auto-commit mode. {@link KeyWrite#declare}
     * the id before closing it. Since any key could be the new one, a sole writer's guard admits them all while it is open.
     * If it is closed with no key, the insert may have committed all the same, so that guard stands aside until it has
     * scanned again; {@link KeyWrite#rolledBack} says that the insert is known to have failed.
     */
    public KeyWrite<K> beginGeneratedWrite() {
        return engine.writes.beginEmpty(engine.feed == null);
    }

    /**
     * Hints that a key was deleted; harmless if wrong, repeated or rolled back. The guard denies the key once its last
     * write has settled and the source has confirmed that it is absent.
     */
    public void deleted(K key) {
        engine.writes.deleted(key);
    }

    /**
     * Rebuilds from a scan that begins after this call, with no pause in service. The result fails if the scan does, or
     * if the guard is closed, off or suspended.
     */
    public CompletableFuture<Void> rebuild() {
        return engine.rebuild();
    }

    /** Waits until the guard has answers of its own. False on timeout, close or interrupt, whose flag stays set. */
    public boolean awaitReady(Duration timeout) {
        return engine.monitor.awaitReady(timeout);
    }

    public GuardMode mode() {
        return engine.controls.mode();
    }

    public void setMode(GuardMode mode) {
        engine.control(controls -> controls.setMode(mode));
    }

    /** Stands aside for writes that it will not hear of, such as a bulk import. Each call needs its own {@link #resume}. */
    public void suspend() {
        engine.control(Controls::suspend);
    }

    /**
     * Ends a suspension, or the lock-out that follows repeated bypasses. Call it after the last commit. The guard denies
     * again only after a fresh scan.
     */
    public void resume() {
        engine.control(Controls::resume);
    }

    /** Why a key is admitted or denied. It does not count as a lookup, and does not wait for a feed. */
    public Explanation explain(K key) {
        return engine.explain(key);
    }

    public GuardStatus status() {
        return engine.monitor.status();
    }

    public GuardStats stats() {
        return engine.stats();
    }

    /** Adds a listener, which is called on one of the guard's threads. */
    public void addListener(GuardListener<K> listener) {
        engine.monitor.addListener(requireNonNull(listener, "listener"));
    }

    public String name() {
        return engine.settings.name();
    }

    public KeyType<K> keyType() {
        return keys.type();
    }

    /** Admits every key from now on, breaks off a running scan, and ends the guard's threads. */
    @Override
    public void close() {
        if (engine.close() && bean != null) {
            bean.unregister();
        }
    }

    @Override
    public String toString() {
        return "KeyGuard[" + name() + ", " + status().state() + "]";
    }
}
