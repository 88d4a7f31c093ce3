package io.github.cuckooguard.jcache;

import javax.cache.Cache;
import javax.cache.CacheException;
import javax.cache.configuration.CompleteConfiguration;
import javax.cache.configuration.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * What a provider's cache does behind the JCache interface, read once.
 *
 * @param loads a miss is known to call a loader
 * @param writes a put may call a writer
 * @param local entry processors are known to run in this JVM
 * @param onHeap every entry is known to be on this heap
 * @param queue the write-behind queue, if there is one
 */
record CacheTraits(
        Class<?> keyClass,
        boolean loads,
        boolean writes,
        boolean hasListeners,
        boolean local,
        boolean onHeap,
        @Nullable WriteQueue queue) {
    private static final boolean EHCACHE_PRESENT = isPresent("org.ehcache.core.InternalCache");

    static CacheTraits of(Cache<?, ?> cache) {
        CacheTraits declared = declared(cache);
        if (EHCACHE_PRESENT) {
            return EhcacheTraits.refine(cache, declared);
        }
        if (cache.getClass().getName().startsWith("org.ehcache.")) {
            throw new CacheException("Cuckoo Guard's class loader cannot see Ehcache, so it cannot tell how cache '"
                    + cache.getName() + "' writes. Put the jars of both in the same place");
        }
        return declared;
    }

    @SuppressWarnings("unchecked") // A class literal has no type arguments.
    private static <K, V> Class<K> keyClass(Cache<K, V> cache) {
        return cache.getConfiguration(Configuration.class).getKeyType();
    }

    @SuppressWarnings("unchecked") // A class literal has no type arguments.
    private static <K, V> CacheTraits declared(Cache<K, V> cache) {
        boolean local = cache.getClass().getName().startsWith("com.github.benmanes.caffeine.");
        CompleteConfiguration<K, V> complete;
        try {
            complete = cache.getConfiguration(CompleteConfiguration.class);
        } catch (IllegalArgumentException onlyTheBasicOne) {
            return new CacheTraits(keyClass(cache), false, true, false, local, local, null);
        }
        return new CacheTraits(
                complete.getKeyType(),
                complete.isReadThrough(),
                complete.isWriteThrough(),
                complete.getCacheEntryListenerConfigurations().iterator().hasNext(),
                local,
                local,
                null);
    }

    private static boolean isPresent(String className) {
        try {
            Class.forName(className, false, CacheTraits.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }
}
