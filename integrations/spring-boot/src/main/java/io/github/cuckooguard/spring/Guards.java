package io.github.cuckooguard.spring;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.config.GuardSettings;
import io.github.cuckooguard.config.Spelling;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;

/** The guards of one application context by name, whether properties or the application's own beans made them. */
final class Guards implements SmartInitializingSingleton {
    private final ListableBeanFactory beans;
    private volatile @Nullable Map<String, KeyGuard<?>> started;

    Guards(ListableBeanFactory beans) {
        this.beans = beans;
    }

    /** Keeps the guards, since a bean that writes while the context closes can no longer ask for beans. */
    @Override
    public void afterSingletonsInstantiated() {
        started = byName();
    }

    Collection<KeyGuard<?>> all() {
        return byName().values();
    }

    KeyGuard<?> named(String name) {
        // During start-up, creating the other guards too could run into a bean that is still being created.
        String bean = GuardBeans.beanName(name);
        if (started == null && beans.containsBean(bean) && beans.isTypeMatch(bean, KeyGuard.class)) {
            KeyGuard<?> guard = beans.getBean(bean, KeyGuard.class);
            if (guard.name().equals(name)) {
                return guard;
            }
        }
        Map<String, KeyGuard<?>> guards = byName();
        KeyGuard<?> guard = guards.get(name);
        if (guard == null) {
            throw new IllegalArgumentException("there is no guard named \"" + name + "\"; "
                    + Spelling.nearest(name, guards.keySet())
                            .map(nearest -> "the nearest is \"" + nearest + "\". ")
                            .orElse("there are none yet. ")
                    + "Describe it under " + GuardSettings.PREFIX + name + ", or add a KeyGuard bean");
        }
        return guard;
    }

    private Map<String, KeyGuard<?>> byName() {
        Map<String, KeyGuard<?>> guards = started;
        if (guards != null) {
            return guards;
        }
        guards = new TreeMap<>();
        for (String bean : BeanFactoryUtils.beanNamesForTypeIncludingAncestors(beans, KeyGuard.class)) {
            KeyGuard<?> guard = beans.getBean(bean, KeyGuard.class);
            KeyGuard<?> other = guards.put(guard.name(), guard);
            if (other != null && !other.equals(guard)) {
                throw new IllegalStateException("Two guards are named \"" + guard.name() + "\", and only one would hear"
                        + " of writes; give the bean " + bean + " another with KeyGuard.builder(source).name(...)");
            }
        }
        return guards;
    }
}
