package io.github.cuckooguard.jcache;

import java.util.concurrent.atomic.LongAdder;
import javax.cache.management.CacheStatisticsMXBean;

/** A provider's statistics, with the gets that never reached it added as misses. */
final class StatisticsWithDenials implements CacheStatisticsMXBean {
    private final CacheStatisticsMXBean provider;
    private final LongAdder denials;

    StatisticsWithDenials(CacheStatisticsMXBean provider, LongAdder denials) {
        this.provider = provider;
        this.denials = denials;
    }

    private static float percent(long part, long rest) {
        return part == 0 ? 0 : 100 * ((float) part / (part + rest));
    }

    @Override
    public void clear() {
        provider.clear();
        denials.reset();
    }

    @Override
    public long getCacheMisses() {
        // A miss may be taken back just after a clear.
        return Math.max(0, provider.getCacheMisses() + denials.sum());
    }

    @Override
    public long getCacheGets() {
        return getCacheHits() + getCacheMisses();
    }

    @Override
    public float getCacheHitPercentage() {
        return percent(getCacheHits(), getCacheMisses());
    }

    @Override
    public float getCacheMissPercentage() {
        return percent(getCacheMisses(), getCacheHits());
    }

    @Override
    public long getCacheHits() {
        return provider.getCacheHits();
    }

    @Override
    public long getCachePuts() {
        return provider.getCachePuts();
    }

    @Override
    public long getCacheRemovals() {
        return provider.getCacheRemovals();
    }

    @Override
    public long getCacheEvictions() {
        return provider.getCacheEvictions();
    }

    @Override
    public float getAverageGetTime() {
        return provider.getAverageGetTime();
    }

    @Override
    public float getAveragePutTime() {
        return provider.getAveragePutTime();
    }

    @Override
    public float getAverageRemoveTime() {
        return provider.getAverageRemoveTime();
    }
}
