package io.github.cuckooguard.benchmarks.containers;

import io.github.cuckooguard.annotations.GuardedLookup;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.interceptor.Interceptors;

/** Finds every key, so that an absent answer can only be a denial. */
public interface Repository {
    Object find(Long id);

    /** Behind the guard. */
    @ApplicationScoped
    class Guarded implements Repository {
        @Override
        @GuardedLookup("rows")
        public Object find(Long id) {
            return id;
        }
    }

    /** Behind an interceptor that does nothing. */
    @ApplicationScoped
    class Plain implements Repository {
        @Override
        @Interceptors(Container.DoNothing.class)
        public Object find(Long id) {
            return id;
        }
    }
}
