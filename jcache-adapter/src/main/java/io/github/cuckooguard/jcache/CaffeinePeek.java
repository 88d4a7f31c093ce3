package io.github.cuckooguard.jcache;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import javax.cache.Cache;
import javax.cache.CacheException;
import org.jspecify.annotations.Nullable;

/**
 * The read that JCache lacks: a {@code get} that does not load. Caffeine's read-through cache extends its plain one,
 * whose {@code get} is just that, with the provider's own expiry, copying and statistics.
 */
final class CaffeinePeek {
    private static final @Nullable MethodHandle INHERITED_GET = find();
    private static final @Nullable MethodHandle UNTYPED = INHERITED_GET == null
            ? null
            : INHERITED_GET.asType(MethodType.methodType(Object.class, Cache.class, Object.class));

    private CaffeinePeek() {}

    static boolean worksOn(Cache<?, ?> cache) {
        return INHERITED_GET != null && INHERITED_GET.type().parameterType(0) == cache.getClass();
    }

    @SuppressWarnings("unchecked") // It returns the cache's values.
    static <K, V> @Nullable V get(Cache<K, V> cache, K key) {
        try {
            return (V) (Object) requireNonNull(UNTYPED).invokeExact(cache, (Object) key);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new CacheException(e);
        }
    }

    private static @Nullable MethodHandle find() {
        try {
            Class<?> loading = Class.forName("com.github.benmanes.caffeine.jcache.LoadingCacheProxy");
            return MethodHandles.privateLookupIn(loading, MethodHandles.lookup())
                    .findSpecial(loading.getSuperclass(), "get", MethodType.genericMethodType(1), loading);
        } catch (ReflectiveOperationException absentOrEncapsulated) {
            return null;
        }
    }
}
