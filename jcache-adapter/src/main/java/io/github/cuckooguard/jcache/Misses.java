package io.github.cuckooguard.jcache;

import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.LongAdder;
import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.management.CacheStatisticsMXBean;
import javax.management.JMException;
import javax.management.ListenerNotFoundException;
import javax.management.MBeanServer;
import javax.management.MBeanServerDelegate;
import javax.management.MBeanServerNotification;
import javax.management.Notification;
import javax.management.NotificationListener;
import javax.management.ObjectName;
import javax.management.StandardMBean;
import org.jspecify.annotations.Nullable;

/**
 * Counts denials as misses in a cache's standard statistics bean.
 *
 * <p>JCache has no call that adds a miss. So whenever the provider registers its bean, a bean that adds the denials to
 * the provider's figures takes its place under the same name; the provider unregisters it as its own. Where the
 * provider's bean cannot be reached, an entry processor that does nothing makes the provider count the miss, slowly.
 */
final class Misses<K, V> {
    private enum Way {
        OFF,
        OWN_BEAN,
        PROCESSOR
    }

    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    private final Cache<K, V> cache;
    private final ObjectName name;
    private final @Nullable CacheStatisticsMXBean providerBean;
    private final LongAdder denials = new LongAdder();
    private final Registrations registrations;
    private volatile Way way = Way.OFF;
    private boolean swapping;

    private Misses(Cache<K, V> cache) throws JMException {
        this.cache = cache;
        name = new ObjectName("javax.cache:type=CacheStatistics,CacheManager="
                + nameable(cache.getCacheManager().getURI().toString()) + ",Cache=" + nameable(cache.getName()));
        providerBean = (CacheStatisticsMXBean)
                Fields.first(cache, field -> CacheStatisticsMXBean.class.isAssignableFrom(field.getType()))
                        .map(field -> Fields.value(field, cache))
                        .orElse(null);
        registrations = new Registrations(this, name);
    }

    static <K, V> Misses<K, V> of(Cache<K, V> cache) {
        try {
            Misses<K, V> misses = new Misses<>(cache);
            misses.server.addNotificationListener(MBeanServerDelegate.DELEGATE_NAME, misses.registrations, null, null);
            misses.follow(true);
            return misses;
        } catch (JMException e) {
            throw new CacheException("Cannot follow the statistics of cache '" + cache.getName() + "'", e);
        }
    }

    void count(K key) {
        Way current = way;
        if (current == Way.OWN_BEAN) {
            denials.increment();
        } else if (current == Way.PROCESSOR) {
            countThroughProvider(key);
        }
    }

    boolean canTakeBack() {
        return way != Way.PROCESSOR;
    }

    /** Makes up for a miss that the provider counts twice. */
    void takeBack() {
        if (way == Way.OWN_BEAN) {
            denials.decrement();
        }
    }

    private void countThroughProvider(K key) {
        try {
            cache.invoke(key, (entry, arguments) -> null);
        } catch (RuntimeException e) {
            // A distributed cache cannot send the processor. A statistic must not fail a read.
            way = Way.OFF;
        }
    }

    void close() {
        registrations.stop();
    }

    /** Statistics have been switched on or off. */
    private synchronized void follow(boolean registered) {
        if (swapping) {
            return;
        }
        if (!registered || !server.isRegistered(name)) {
            way = Way.OFF;
            return;
        }
        swapping = true;
        try {
            // Any other class is the bean of a second wrapper around this cache, which shows what the provider counts.
            if (providerBean != null
                    && server.getObjectInstance(name)
                            .getClassName()
                            .equals(providerBean.getClass().getName())) {
                server.unregisterMBean(name);
                server.registerMBean(
                        new StandardMBean(
                                new StatisticsWithDenials(providerBean, denials), CacheStatisticsMXBean.class, true),
                        name);
                way = Way.OWN_BEAN;
            } else {
                way = Way.PROCESSOR;
            }
        } catch (JMException changedMeanwhile) {
            way = Way.PROCESSOR;
        } finally {
            swapping = false;
        }
    }

    /** As providers spell a name inside an object name. */
    private static String nameable(String text) {
        return text.replaceAll("[,:=\n*?\"]", ".");
    }

    /** Holds its cache weakly, because a cache that is closed through its provider never tells the wrapper. */
    private static final class Registrations implements NotificationListener {
        private final WeakReference<Misses<?, ?>> owner;
        private final ObjectName name;

        Registrations(Misses<?, ?> owner, ObjectName name) {
            this.owner = new WeakReference<>(owner);
            this.name = name;
        }

        @Override
        public void handleNotification(Notification notification, Object handback) {
            Misses<?, ?> misses = owner.get();
            if (misses == null) {
                stop();
            } else if (notification instanceof MBeanServerNotification change && name.equals(change.getMBeanName())) {
                if (misses.cache.isClosed()) {
                    // The name may now belong to a new cache.
                    stop();
                } else {
                    misses.follow(change.getType().equals(MBeanServerNotification.REGISTRATION_NOTIFICATION));
                }
            }
        }

        void stop() {
            try {
                ManagementFactory.getPlatformMBeanServer()
                        .removeNotificationListener(MBeanServerDelegate.DELEGATE_NAME, this);
            } catch (ListenerNotFoundException alreadyStopped) {
                // Closing twice is allowed.
            } catch (JMException e) {
                throw new CacheException(e);
            }
        }
    }
}
