package io.github.cuckooguard.jcache;

import static java.util.Objects.requireNonNull;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.config.GuardSettings;
import io.github.cuckooguard.config.Resources;
import io.github.cuckooguard.config.SettingsException;
import io.github.cuckooguard.config.Spelling;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.cache.Cache;
import javax.cache.CacheManager;

/**
 * The guards of one settings file. Managers that read the same file share this object, and so caches of the same name
 * share a guard: they stand in front of the same source, and two guards would each miss the other's writes.
 *
 * <p>A cache that the file names need not exist at start-up, since code may create it later. A misspelt name therefore
 * fails only if it resembles a cache of the provider's own file, and any other unused name is reported after a while.
 */
final class ConfiguredGuards implements GuardPlan {
    private static final System.Logger LOG = System.getLogger(ConfiguredGuards.class.getPackageName());
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final SettingsFile file;
    private final Resources resources;
    private final Map<String, Shared> running = new HashMap<>();
    private final Set<String> unused;
    private final Set<String> unguarded = new TreeSet<>();
    private final CompletableFuture<Boolean> reportDue = new CompletableFuture<>();
    private int managers;

    ConfiguredGuards(SettingsFile file, ClassLoader classLoader) {
        this.file = file;
        resources = new Resources() {
            @Override
            public ClassLoader classLoader() {
                return classLoader;
            }
        };
        unused = new TreeSet<>(file.guards().keySet());
        if (unused.isEmpty()) {
            LOG.log(Level.WARNING, file + " names no cache, so none is guarded");
        }
        try {
            file.guards().values().forEach(settings -> settings.checkComplete(resources));
        } catch (SettingsException e) {
            throw file.failure(e.getMessage(), e);
        }
    }

    @Override
    public Set<String> names() {
        return file.guards().keySet();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The report only logs.
    public synchronized void join() {
        if (managers++ == 0) {
            reportDue
                    .completeOnTimeout(true, PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                    .thenAccept(due -> {
                        if (due) {
                            reportUnused();
                        }
                    });
        }
    }

    @Override
    public synchronized void leave(boolean started) {
        if (--managers == 0) {
            reportDue.complete(started);
        }
    }

    synchronized boolean inUse() {
        return managers > 0;
    }

    @Override
    public synchronized void checkName(String cacheName) {
        if (names().contains(cacheName)) {
            return;
        }
        for (String named : unused) {
            if (Spelling.distance(named, cacheName) <= Math.min(2, named.length() / 3)
                    && !file.createdLater().contains(named)) {
                throw file.failure(
                        "the settings name a cache '" + named + "' that does not exist; the nearest one is '"
                                + cacheName + "'. Correct the name or, if code creates '" + named + "' later, add "
                                + SettingsFile.CREATED_LATER + "=" + named,
                        null);
            }
        }
    }

    private synchronized void reportUnused() {
        for (String named : unused) {
            if (!file.createdLater().contains(named)) {
                LOG.log(
                        Level.WARNING,
                        file + ": the settings name a cache '" + named + "' that does not exist, so they guard nothing"
                                + Spelling.nearest(named, unguarded)
                                        .map(nearest -> "; the nearest cache without a guard is '" + nearest + "'")
                                        .orElse(""));
            }
        }
    }

    @Override
    @SuppressWarnings("unchecked") // GuardedCache checks the key classes.
    public synchronized <K, V> ForwardingCache<K, V> wrap(Cache<K, V> cache, CacheManager manager) {
        String name = cache.getName();
        GuardSettings settings = file.guards().get(name);
        if (settings == null) {
            if (!reportDue.isDone()) {
                unguarded.add(name);
            }
            return new ForwardingCache<>(cache, manager);
        }
        unused.remove(name);
        CacheTraits traits = CacheTraits.of(cache);
        checkUse(settings, traits);
        Shared shared = running.get(name);
        if (shared == null) {
            // Not computeIfAbsent: a source's constructor may ask for another guarded cache.
            shared = start(settings, traits.keyClass());
            running.put(name, shared);
        }
        shared.caches++;
        try {
            return new GuardedCache<>(cache, manager, (KeyGuard<K>) shared.guard, () -> release(name));
        } catch (RuntimeException e) {
            release(name);
            throw e;
        }
    }

    private void checkUse(GuardSettings settings, CacheTraits traits) {
        for (GuardSettings other : file.guards().values()) {
            if (traits.writes() && other.missesWritesOf(settings)) {
                throw file.failure(
                        GuardSettings.key(other.name(), "writes") + "=sole-writer: cache '" + settings.name()
                                + "' writes to the same source, and this guard would deny the keys it adds. Follow a"
                                + " feed, or remove the settings of '" + other.name() + "'",
                        null);
            }
        }
        if (traits.local() && !traits.loads()) {
            LOG.log(
                    Level.WARNING,
                    "Cache '" + settings.name() + "' does not read through, so its guard saves a query only where the"
                            + " application asks it: cache.unwrap(KeyGuard.class).mightExist(key)");
        }
    }

    private Shared start(GuardSettings settings, Class<?> keyClass) {
        KeySource<?> source = null;
        try {
            source = settings.source(resources, keyClass == Object.class ? null : keyClass);
            return new Shared(source, settings.builder(source, resources).build());
        } catch (RuntimeException e) {
            if (source != null) {
                close(source);
            }
            throw file.failure(e instanceof SettingsException ? e.getMessage() : settings.name() + ": " + e, e);
        }
    }

    private synchronized void release(String name) {
        Shared shared = requireNonNull(running.get(name));
        if (--shared.caches == 0) {
            running.remove(name);
            shared.guard.close();
            close(shared.source);
        }
    }

    private static void close(KeySource<?> source) {
        if (source instanceof AutoCloseable closeable) {
            try {
                closeable.close();
            } catch (Exception e) {
                LOG.log(
                        Level.WARNING,
                        "Closing the key source " + source.getClass().getName() + " failed",
                        e);
            }
        }
    }

    private static final class Shared {
        final KeySource<?> source;
        final KeyGuard<?> guard;
        int caches;

        Shared(KeySource<?> source, KeyGuard<?> guard) {
            this.source = source;
            this.guard = guard;
        }
    }
}
