package io.github.cuckooguard.cdi.internal;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.cdi.Unguarded;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.spi.InjectionPoint;
import java.lang.reflect.Array;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.Map;

/** The guarded caches of one kind. Each is made once, so that all who inject it share its entries and statistics. */
final class GuardedCaches<C> {
    /** Puts a guard in front of a cache. The empty array has the class of the cache's values. */
    interface Wrapper<C> {
        Object wrap(C cache, KeyGuard<Object> guard, Object[] values);
    }

    private final Class<?> kind;
    private final Instance<C> unguarded;
    private final Guards guards;
    private final Wrapper<C> wrapper;
    private final Map<String, Object> made = new HashMap<>();

    GuardedCaches(Class<?> kind, Instance<C> unguarded, Guards guards, Wrapper<C> wrapper) {
        this.kind = kind;
        this.unguarded = unguarded;
        this.guards = guards;
        this.wrapper = wrapper;
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The result has the unguarded cache's type.
    <T> T get(InjectionPoint point) {
        String name = Requests.guardName(point);
        KeyGuard<Object> guard = Requests.guard(guards, name, point.getType());
        synchronized (made) {
            Object guarded = made.get(name);
            if (guarded == null) {
                Instance.Handle<C> cache =
                        unguarded.select(Unguarded.Literal.of(name)).getHandle();
                guarded = wrapper.wrap(cache.get(), guard, (Object[]) Array.newInstance(valueClass(cache), 0));
                made.put(name, guarded);
            }
            return (T) guarded;
        }
    }

    private Class<?> valueClass(Instance.Handle<C> cache) {
        for (Type type : cache.getBean().getTypes()) {
            if (Requests.raw(type) == kind) {
                return Requests.argument(type, 1);
            }
        }
        return Object.class;
    }
}
