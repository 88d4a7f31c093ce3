package io.github.cuckooguard.cdi.internal;

import io.github.cuckooguard.KeyFeed;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.config.Resources;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Default;
import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.literal.NamedLiteral;
import jakarta.inject.Inject;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Finds what the settings name among the beans. The injection points also keep Quarkus from removing those beans. */
@Dependent
public class BeanResources implements Resources {
    private final Instance<DataSource> dataSources;
    private final List<Instance<?>> nameable;
    private final ClassLoader loader = Resources.super.classLoader();

    @Inject
    BeanResources(
            @Any Instance<DataSource> dataSources,
            @Any Instance<KeySource<?>> sources,
            @Any Instance<KeyFeed<?>> feeds) {
        this.dataSources = dataSources;
        this.nameable = List.of(sources, feeds);
    }

    @Override
    public ClassLoader classLoader() {
        return loader;
    }

    @Override
    public <T> T instance(Class<T> type) throws Exception {
        for (Instance<?> beans : nameable) {
            for (Instance.Handle<?> bean : beans.handles()) {
                if (bean.getBean().getTypes().contains(type)) {
                    return type.cast(bean.get());
                }
            }
        }
        return Resources.super.instance(type);
    }

    @Override
    public @Nullable DataSource dataSource(@Nullable String name) {
        Instance<DataSource> found =
                dataSources.select(name == null ? Default.Literal.INSTANCE : NamedLiteral.of(name));
        return found.isResolvable() ? found.get() : null;
    }
}
