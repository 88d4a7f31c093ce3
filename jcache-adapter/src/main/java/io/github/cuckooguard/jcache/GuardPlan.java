package io.github.cuckooguard.jcache;

import java.util.Set;
import javax.cache.Cache;
import javax.cache.CacheManager;

/** Decides which of a manager's caches get a guard, and makes those guards. */
interface GuardPlan {
    /** The caches whose guards should start with the manager. */
    Set<String> names();

    /** A manager starts to use this plan; those of its caches that {@link #names} lists will be wrapped next. */
    void join();

    /** Throws if the plan was probably meant to name this cache, and does not. */
    void checkName(String cacheName);

    <K, V> ForwardingCache<K, V> wrap(Cache<K, V> cache, CacheManager manager);

    /** A manager that joined has closed; {@code started} is false if it failed to start. */
    void leave(boolean started);
}
