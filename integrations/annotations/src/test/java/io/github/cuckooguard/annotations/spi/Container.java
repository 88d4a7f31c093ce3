package io.github.cuckooguard.annotations.spi;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.GuardBuilder;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.KeyType;
import io.github.cuckooguard.annotations.spi.Transactions.Outcome;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** The smallest container: one real guard over a set of rows, a transaction ended by hand, and interface proxies. */
final class Container implements Transactions, AutoCloseable {
    interface Body {
        Object run(Object[] arguments) throws Throwable;
    }

    final Set<Long> rows = ConcurrentHashMap.newKeySet();
    final KeyGuard<Long> guard;
    final List<Object[]> calls = new CopyOnWriteArrayList<>();
    volatile Executor executor = Runnable::run;
    private List<Consumer<Outcome>> transaction;

    /** Rows 1, 2 and 3, and no commit grace, so that only a held write protects an uncommitted key. */
    Container() {
        this(GuardBuilder::soleWriter);
    }

    Container(Consumer<GuardBuilder<Long>> options) {
        rows.addAll(List.of(1L, 2L, 3L));
        GuardBuilder<Long> builder = KeyGuard.builder(
                        KeySource.of(KeyType.longs(), sink -> rows.forEach(sink), rows::contains))
                .settlingTime(Duration.ZERO)
                .minRebuildInterval(Duration.ZERO)
                .commitGrace(Duration.ofNanos(1))
                .audit(false)
                .jmx(false);
        options.accept(builder);
        guard = builder.build();
        assertThat(guard.awaitReady(Duration.ofSeconds(30))).isTrue();
    }

    GuardedMethod plan(Method method, Class<?> type) {
        return GuardedMethod.plan(method, type, name -> name.equals("rows") ? guard : null, this);
    }

    <T> T bean(Class<T> type, Body body) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> plan(method, type).invoke(new Invocation() {
                    @Override
                    public Object argument(int index) {
                        return arguments[index];
                    }

                    @Override
                    public void setArgument(int index, Object value) {
                        assertThat(value).isInstanceOf(method.getParameterTypes()[index]);
                        arguments[index] = value;
                    }

                    @Override
                    public Object proceed() throws Throwable {
                        calls.add(arguments);
                        return body.run(arguments);
                    }

                    @Override
                    public Executor executor() {
                        return executor;
                    }
                })));
    }

    /** Whether the key is admitted after a scan, which drops whatever is neither stored nor held. */
    boolean survivesRebuild(long key) {
        guard.rebuild().join();
        return guard.mightExist(key);
    }

    void begin() {
        transaction = new ArrayList<>();
    }

    void end(Outcome outcome) {
        List<Consumer<Outcome>> actions = transaction;
        transaction = null;
        actions.forEach(action -> action.accept(outcome));
    }

    @Override
    public boolean isActive() {
        return transaction != null;
    }

    @Override
    public boolean afterCompletion(Consumer<Outcome> action) {
        return transaction != null && transaction.add(action);
    }

    @Override
    public void close() {
        guard.close();
    }
}
