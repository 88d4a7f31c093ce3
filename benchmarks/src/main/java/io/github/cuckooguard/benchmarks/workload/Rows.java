package io.github.cuckooguard.benchmarks.workload;

import io.github.cuckooguard.GuardBuilder;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySink;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.KeyType;
import java.time.Duration;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/** The first keys of a shape, as a source that takes no memory. It is asked only about absent keys. */
public record Rows(Shape shape, int count) implements KeySource<Object> {
    @Override
    public KeyType<Object> keyType() {
        return shape.keys().type();
    }

    @Override
    public void scan(KeySink<Object> sink) {
        if (shape.isNumber()) {
            for (int i = 0; i < count; i++) {
                sink.acceptLong(shape.numberAt(i));
            }
        } else {
            LongStream.range(0, count).mapToObj(shape.keys().at()).forEach(sink);
        }
    }

    @Override
    public boolean contains(Object key) {
        return false;
    }

    public long[] numbers() {
        return LongStream.range(0, count).map(shape::numberAt).toArray();
    }

    /** A sole writer's guard over these rows, ready to deny. */
    public KeyGuard<Object> guard() {
        return ready(this, GuardBuilder::soleWriter);
    }

    /** A guard that is ready to deny. Its settings are the defaults, but for the pause before its first scan. */
    public static <K> KeyGuard<K> ready(KeySource<K> source, UnaryOperator<GuardBuilder<K>> writes) {
        return awaitReady(writes.apply(KeyGuard.builder(source).settlingTime(Duration.ZERO))
                .build());
    }

    public static <K> KeyGuard<K> awaitReady(KeyGuard<K> guard) {
        if (!guard.awaitReady(Duration.ofMinutes(5))) {
            throw new IllegalStateException("The guard is not ready: " + guard.status());
        }
        return guard;
    }
}
