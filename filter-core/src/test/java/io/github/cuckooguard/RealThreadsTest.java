package io.github.cuckooguard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import javax.management.Attribute;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Guards as users build them, on their own threads and the real clock. */
@Timeout(120)
class RealThreadsTest {
    private static final Duration LONG = Duration.ofSeconds(60);

    private final Set<Long> ids = ConcurrentHashMap.newKeySet();
    private final KeySource<Long> source = KeySource.of(KeyType.longs(), sink -> ids.forEach(sink), ids::contains);

    private static <K> KeyGuard<K> ready(GuardBuilder<K> builder) {
        KeyGuard<K> guard = builder.soleWriter().settlingTime(Duration.ZERO).build();
        assertThat(guard.awaitReady(LONG)).isTrue();
        return guard;
    }

    private static void inParallel(int threads, IntFunction<Callable<Void>> work) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            for (Future<Void> result :
                    pool.invokeAll(IntStream.range(0, threads).mapToObj(work).toList())) {
                result.get();
            }
        } finally {
            pool.shutdownNow();
        }
    }

    private static List<Thread> threadsOf(String name) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("cuckoo-guard-" + name))
                .toList();
    }

    @Test
    @Tag("threads")
    void twelveWritersWithRebuildsAndStatsFinishAndLoseNothing() throws Exception {
        try (KeyGuard<Long> guard =
                ready(KeyGuard.builder(source).falsePositiveRate(0.04).minRebuildInterval(Duration.ZERO))) {
            inParallel(12, writer -> () -> {
                for (long key = writer; key < 60_000; key += 12) {
                    KeyWrite<Long> write = guard.beginWrite(key);
                    ids.add(key);
                    write.committed();
                    guard.deleted(key);
                    assertThat(guard.mightExist(key) && guard.mightExist(key % 12))
                            .isTrue();
                    if (key % 997 == 0) {
                        guard.rebuild().get();
                        assertThat(guard.stats().failedRebuilds()).isZero();
                    }
                }
                return null;
            });
            assertThat(guard.candidates(ids)).hasSize(60_000);
            assertThat(guard.stats().wrongDenials()).isZero();
        }
    }

    @Test
    @Tag("threads")
    void denialsAreCountedExactlyAcrossManyThreads() throws Exception {
        try (KeyGuard<Long> guard = ready(KeyGuard.builder(source))) {
            inParallel(100, thread -> () -> {
                IntStream.range(0, 20_000).forEach(guard::mightExist);
                return null;
            });
            assertThat(guard.stats().denials()).isEqualTo(2_000_000);
        }
    }

    @Test
    @Tag("threads")
    void closeBreaksOffAScanThatIgnoresInterruptsAndLeavesNoThread() throws Exception {
        CountDownLatch scanning = new CountDownLatch(1);
        Semaphore socket = new Semaphore(0);
        KeySource<Long> hanging = KeySource.of(
                KeyType.longs(),
                sink -> {
                    sink.onCancel(socket::release);
                    scanning.countDown();
                    socket.acquireUninterruptibly();
                },
                key -> true);
        KeyGuard<Long> guard = KeyGuard.builder(hanging)
                .name("hanging")
                .following(new FakeFeed<>(false))
                .settlingTime(Duration.ZERO)
                .build();
        CompletableFuture<Void> rebuild = guard.rebuild();
        scanning.await();
        assertThat(guard.awaitReady(Duration.ofMillis(1))).isFalse();
        assertThat(threadsOf("hanging")).hasSizeGreaterThanOrEqualTo(3).allMatch(Thread::isDaemon);
        guard.close();
        assertThat(threadsOf("hanging")).isEmpty();
        assertThat(rebuild).isCompletedExceptionally();
        assertThat(guard.awaitReady(LONG)).isFalse();
    }

    @Test
    @Tag("threads")
    void closeInterruptsAScanThatWaits() throws Exception {
        CountDownLatch scanning = new CountDownLatch(1);
        KeySource<Long> waiting = KeySource.of(
                KeyType.longs(),
                sink -> {
                    scanning.countDown();
                    new CountDownLatch(1).await();
                },
                key -> true);
        KeyGuard<Long> guard = KeyGuard.builder(waiting)
                .name("waiting")
                .soleWriter()
                .settlingTime(Duration.ZERO)
                .build();
        scanning.await();
        guard.close();
        assertThat(threadsOf("waiting")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSourceThatReadsThroughItsOwnGuardSeesEveryKey(boolean audit) throws Exception {
        CompletableFuture<KeyGuard<Long>> own = new CompletableFuture<>();
        KeySource<Long> guarded = KeySource.of(
                KeyType.longs(),
                sink -> ids.stream().filter(id -> own.join().mightExist(id)).forEach(sink),
                ids::contains);
        try (KeyGuard<Long> guard = ready(KeyGuard.builder(guarded).audit(audit))) {
            own.complete(guard);
            ids.add(1L);
            guard.rebuild().get();
            assertThat(guard.mightExist(1)).isTrue();
        }
    }

    @Test
    @Tag("threads")
    void lookupsAllocateNothing() {
        assertThat(bytesForAMillionLookups(KeyType.longs(), i -> (long) i)).isLessThan(10_000);
        assertThat(bytesForAMillionLookups(KeyType.strings(), i -> "key" + i)).isLessThan(10_000);
        assertThat(bytesForAMillionLookups(KeyType.uuids(), i -> new UUID(1, i)))
                .isLessThan(10_000);
    }

    private static <K> long bytesForAMillionLookups(KeyType<K> type, IntFunction<K> key) {
        List<K> keys = new ArrayList<>(IntStream.range(0, 2000).mapToObj(key).toList());
        List<K> rows = keys.subList(0, 1000);
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (KeyGuard<K> guard = ready(KeyGuard.builder(KeySource.of(type, rows::forEach, rows::contains)))) {
            keys.forEach(guard::mightExist);
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < 1_000_000; i++) {
                guard.mightExist(keys.get(i % 2000));
            }
            return threads.getCurrentThreadAllocatedBytes() - before;
        }
    }

    @Test
    @Tag("threads")
    void jmxShowsAndControlsAGuardWhateverItsName() throws Exception {
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        String name = "a,b=\"c\":*";
        String base = "io.github.cuckooguard:type=KeyGuard,name=" + ObjectName.quote(name);
        ObjectName bean = new ObjectName(base);
        String[] text = {String.class.getName()};
        ids.add(1L);
        try (KeyGuard<Long> guard = ready(KeyGuard.builder(source).name(name));
                KeyGuard<Long> twin = ready(KeyGuard.builder(source).name(name))) {
            assertThat(server.getAttribute(bean, "Keys")).isEqualTo(1L);
            assertThat(server.getAttribute(bean, "FeedLagMillis")).isEqualTo(-1L);
            assertThat(server.invoke(bean, "explain", new Object[] {" 2"}, text))
                    .asString()
                    .startsWith("Denied");
            assertThat(server.invoke(bean, "explain", new Object[] {"x"}, text))
                    .asString()
                    .contains("Long");
            server.setAttribute(bean, new Attribute("Mode", "shadow"));
            assertThatThrownBy(() -> server.setAttribute(bean, new Attribute("Mode", "on")))
                    .hasMessageContaining("DENY, SHADOW or OFF");
            server.invoke(new ObjectName(base + ",instance=2"), "suspend", null, null);
            assertThat(guard.mode()).isEqualTo(GuardMode.SHADOW);
            assertThat(server.getAttribute(bean, "State")).isEqualTo("SHADOW");
            assertThat(twin.status().state()).isEqualTo(GuardState.SUSPENDED);
            assertThatThrownBy(() -> server.invoke(new ObjectName(base + ",instance=2"), "rebuild", null, null))
                    .hasMessageContaining("SUSPENDED");
            twin.suspend();
            assertThat(twin.status().reason()).contains("2 calls of resume()");
        }
        assertThat(server.queryNames(new ObjectName(base + ",*"), null)).isEmpty();
    }
}
