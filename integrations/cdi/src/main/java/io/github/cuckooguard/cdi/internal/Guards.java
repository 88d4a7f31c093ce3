package io.github.cuckooguard.cdi.internal;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.cdi.GuardSource;
import io.github.cuckooguard.config.GuardSettings;
import io.github.cuckooguard.config.SettingsException;
import io.github.cuckooguard.config.Spelling;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.spi.DeploymentException;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.lang.annotation.Annotation;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The application's guards. Each is built on first use, since a bean may ask for one before start-up is over. */
@Singleton
public class Guards {
    private final Map<String, Instance.Handle<KeySource<?>>> sources = new TreeMap<>();
    private final Settings settings;
    private final BeanResources resources;
    private final Contexts contexts;
    private final Map<String, KeyGuard<?>> built = new ConcurrentHashMap<>();
    private final Set<String> building = new HashSet<>();
    private boolean closed;

    @Inject
    Guards(
            @Any Instance<KeySource<?>> sourceBeans,
            Instance<SettingsOrigin> origins,
            BeanResources resources,
            Contexts contexts) {
        this.resources = resources;
        this.contexts = contexts;
        for (Instance.Handle<KeySource<?>> bean : sourceBeans.handles()) {
            for (Annotation qualifier : bean.getBean().getQualifiers()) {
                if (qualifier instanceof GuardSource source) {
                    Instance<KeySource<?>> named = sourceBeans.select(source);
                    if (named.isAmbiguous()) {
                        throw new DeploymentException(
                                "Several beans are marked @GuardSource(\"" + source.value() + "\"); keep one");
                    }
                    sources.put(source.value(), named.getHandle());
                }
            }
        }
        settings = new Settings(origins, resources.classLoader());
    }

    Set<String> names() {
        Set<String> names = new TreeSet<>(settings.listed());
        names.addAll(sources.keySet());
        return names;
    }

    /** Throws an {@link IllegalArgumentException} for an unknown name or bad settings. */
    KeyGuard<?> get(String name) {
        KeyGuard<?> guard = built.get(name);
        return guard != null ? guard : build(name);
    }

    @PreDestroy
    synchronized void close() {
        closed = true;
        built.values().forEach(KeyGuard::close);
    }

    private synchronized KeyGuard<?> build(String name) {
        KeyGuard<?> guard = built.get(name);
        if (guard != null) {
            return guard;
        }
        GuardSettings given = settings.of(name);
        if (!given.hasSource() && !sources.containsKey(name)) {
            throw new IllegalArgumentException("there is no guard named \"" + name
                    + "\" that has a source; correct the name"
                    + nearest(name) + ", add a KeySource bean with a scope and @GuardSource(\"" + name + "\"), or set "
                    + GuardSettings.key(name, "jdbc.table") + " in " + Settings.FILE + " or MicroProfile Config");
        }
        if (!building.add(name)) {
            throw new DeploymentException("The guard \"" + name + "\" is needed to create its own source. In the"
                    + " source bean, inject the guard or its cache as a Provider, and call get() when you use it");
        }
        try {
            guard = start(given, sources.get(name));
        } finally {
            building.remove(name);
        }
        built.put(name, guard);
        if (closed) {
            guard.close();
        }
        return guard;
    }

    private String nearest(String name) {
        Set<String> others = names();
        others.remove(name);
        return Spelling.nearest(name, others)
                .map(other -> " (the nearest is \"" + other + "\")")
                .orElse("");
    }

    private KeyGuard<?> start(GuardSettings given, Instance.@Nullable Handle<KeySource<?>> bean) {
        String name = given.name();
        if (bean != null && given.hasSourceClass()) {
            throw new SettingsException(GuardSettings.key(name, "source") + " is set, but so is a bean marked"
                    + " @GuardSource(\"" + name + "\"); keep one of the two");
        }
        try (Contexts.Scope ignored = contexts.enter()) {
            KeySource<?> source = bean != null ? bean.get() : given.source(resources, null);
            if (bean != null || given.hasSourceClass()) {
                source = new ContextualSource<>(source, contexts);
            }
            return given.builder(source, resources).build();
        }
    }
}
