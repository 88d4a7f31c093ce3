package io.github.cuckooguard;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;

/**
 * Says whether a table fits in the heap, without trying. A failed try would end a JVM that runs with {@code
 * -XX:+ExitOnOutOfMemoryError}, and one that only just succeeded would starve the application.
 */
final class Heap {
    private static final long NEGLIGIBLE = 1 << 20;
    private static final double USABLE = 0.9;

    private Heap() {}

    /** The bytes that a long-lived array may take: {@code wanted} or more, if it fits. */
    static long roomFor(long wanted) {
        if (wanted > NEGLIGIBLE && room() < wanted) {
            // It may be garbage that is in the way. The allocation itself would have caused a collection soon.
            System.gc();
        }
        return wanted > NEGLIGIBLE ? Math.max(NEGLIGIBLE, room()) : wanted;
    }

    private static long room() {
        long max = 0;
        long used = 0;
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            // Nurseries are the pools without a threshold. They are meant to fill up, mostly with garbage.
            if (pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported()) {
                MemoryUsage usage = pool.getUsage();
                max = Math.max(max, usage.getMax());
                used += usage.getUsed();
            }
        }
        return (long) (USABLE * (max > 0 ? max : Runtime.getRuntime().maxMemory())) - used;
    }
}
