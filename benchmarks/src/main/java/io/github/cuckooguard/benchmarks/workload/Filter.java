package io.github.cuckooguard.benchmarks.workload;

import io.github.cuckooguard.KeyGuard;
import java.util.function.LongFunction;

/** One contender, filled with the rows. A benchmark's JVM holds only one, so calls through this cost nothing. */
public interface Filter {
    boolean mightExist(Object key);

    default boolean mightExist(long key) {
        return mightExist(Long.valueOf(key));
    }

    /** The guard. */
    record Guard(KeyGuard<Object> guard) implements Filter {
        @Override
        public boolean mightExist(Object key) {
            return guard.mightExist(key);
        }

        @Override
        public boolean mightExist(long key) {
            return guard.mightExist(key);
        }
    }

    /** A FastFilter filter, which takes numbers only. */
    record Fast(org.fastfilter.Filter filter) implements Filter {
        @Override
        public boolean mightExist(Object key) {
            return filter.mayContain((Long) key);
        }

        @Override
        public boolean mightExist(long key) {
            return filter.mayContain(key);
        }
    }

    /** The share of this many absent keys that it admits. */
    default double falsePositiveRate(Rows rows, int samples) {
        LongFunction<Object> key = rows.shape().keys().at();
        int admitted = 0;
        for (long i = 0; i < samples; i++) {
            admitted += mightExist(key.apply(rows.count() + i)) ? 1 : 0;
        }
        return (double) admitted / samples;
    }

    /** Throws unless it admits the rows, and denies absent keys at the rate that all contenders are set to. */
    default Filter checked(Rows rows) {
        LongFunction<Object> key = rows.shape().keys().at();
        for (int i = 0; i < rows.count(); i += 1 + rows.count() / 50_000) {
            if (!mightExist(key.apply(i))) {
                throw new IllegalStateException("It denies row " + i + ".");
            }
        }
        int samples = 500_000;
        double rate = falsePositiveRate(rows, samples);
        // Five standard deviations, since a run makes hundreds of these checks.
        if (rate > Contender.RATE + 5 * Math.sqrt(Contender.RATE / samples)) {
            throw new IllegalStateException("Its false-positive rate is " + rate + ", not " + Contender.RATE + ".");
        }
        return this;
    }
}
