package io.github.cuckooguard;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.internal.Generation;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** A real guard over a fake source, with a manual clock, fixed seeds and no threads. */
final class Rig<K> {
    static final Duration GRACE = Duration.ofSeconds(60);
    static final Duration TICK = Duration.ofMillis(100);

    final ManualBackground background = new ManualBackground();
    final FakeSource<K> source;
    Settings.Limits limits = Settings.Limits.forThisHeap();
    FakeFeed<K> feed;
    KeyGuard<K> guard;

    Rig(KeyType<K> type) {
        source = new FakeSource<>(type);
    }

    static Rig<Long> longs() {
        return new Rig<>(KeyType.longs());
    }

    static Rig<Long> withRows(long count) {
        Rig<Long> rig = longs();
        LongStream.range(0, count).forEach(rig.source.rows::add);
        return rig;
    }

    /** Every generation gets this shape, 8-bit fingerprints and one seed, so keys that collide go on colliding. */
    Rig<K> tiny(int buckets, int overflowLimit, int exactLimit) {
        limits = new Settings.Limits(
                256,
                limits.loggedWrites(),
                limits.bufferedKeys(),
                (wanted, bits, seed) -> new Generation(buckets, 8, 1, overflowLimit, exactLimit));
        return this;
    }

    Rig<K> following(FakeFeed<K> feed) {
        this.feed = feed;
        return this;
    }

    /** Builds the guard, and runs none of its work. The audit is off, since it would hide a wrong denial. */
    Rig<K> build(Consumer<GuardBuilder<K>> settings) {
        GuardBuilder<K> builder =
                KeyGuard.builder(source).name("test").jmx(false).audit(false);
        settings.accept(feed == null ? builder.soleWriter() : builder.following(feed));
        guard = builder.start(builder.settings(limits), background, new SplittableRandom(7));
        return this;
    }

    Rig<K> start(Consumer<GuardBuilder<K>> settings) {
        build(settings);
        run(Duration.ofSeconds(feed != null && feed.deliversEarly() ? 62 : 2));
        assertThat(guard.status().state().standsAside())
                .as("%s", guard.status())
                .isFalse();
        return this;
    }

    Rig<K> start() {
        return start(settings -> {});
    }

    /** One round of all background work, with the clock still. */
    void tick() {
        background.step("feed");
        background.step("upkeep");
        background.runTasks();
        throwFailedAssertion();
    }

    private void throwFailedAssertion() {
        AssertionError failed = source.failed != null || feed == null ? source.failed : feed.failed;
        if (failed != null) {
            throw failed;
        }
    }

    /** Lets time pass, tick by tick. */
    void run(Duration time) {
        tick();
        for (long i = time.dividedBy(TICK); i > 0; i--) {
            background.jump(TICK);
            tick();
        }
    }

    void runSeconds(int seconds) {
        run(Duration.ofSeconds(seconds));
    }

    /** Asks for a rebuild and gives it one tick. */
    CompletableFuture<Void> tryRebuild() {
        CompletableFuture<Void> rebuild = guard.rebuild();
        tick();
        return rebuild;
    }

    void rebuild() {
        assertThat(tryRebuild()).isCompleted();
    }

    /** A declared insert whose transaction is known to have ended. */
    void insert(K key) {
        KeyWrite<K> write = guard.beginWrite(key);
        source.rows.add(key);
        write.committed();
    }

    /** Deletes the row, reports it, and lets the guard confirm it. */
    void delete(K key) {
        source.rows.remove(key);
        report(key);
    }

    void report(K key) {
        guard.deleted(key);
        tick();
    }

    /** A lookup, with a catch-up if it waits for one. */
    boolean lookUp(K key) {
        CompletableFuture<Boolean> answer = guard.mightExistAsync(key);
        if (!answer.isDone()) {
            catchUp();
        }
        return answer.join();
    }

    void catchUp() {
        background.jump(Duration.ofMillis(2));
        background.step("feed");
        throwFailedAssertion();
    }

    /** The key is admitted by a guard that has answers of its own, not by one that stands aside. */
    void assertAdmits(K key) {
        assertThat(lookUp(key)).as("%s", guard.explain(key)).isTrue();
        assertThat(guard.status().state()).isEqualTo(GuardState.DENYING);
    }

    void assertDenies(K key) {
        assertThat(lookUp(key)).as("%s", guard.explain(key)).isFalse();
    }

    GuardState state() {
        return guard.status().state();
    }

    /** A negative key that is admitted, though the rows of {@link #withRows} are not negative. */
    static long falsePositiveOf(KeyGuard<Long> guard) {
        return LongStream.range(-1_000_000, 0)
                .filter(guard::mightExist)
                .findFirst()
                .orElseThrow();
    }

    /** Another key of the same class in the table now in use. */
    static long collidingWith(KeyGuard<Long> guard, long key) {
        Explanation own = guard.explain(key);
        return LongStream.range(key + 1, key + 100_000)
                .filter(other -> {
                    Explanation theirs = guard.explain(other);
                    return theirs.fingerprint() == own.fingerprint()
                            && (theirs.firstBucket() == own.firstBucket()
                                    || theirs.firstBucket() == own.secondBucket());
                })
                .findFirst()
                .orElseThrow();
    }
}
