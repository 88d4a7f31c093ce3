package io.github.cuckooguard.spring;

import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.config.Resources;
import io.github.cuckooguard.config.SettingsException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.annotation.BeanFactoryAnnotationUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.jdbc.datasource.DelegatingDataSource;
import org.springframework.jdbc.datasource.lookup.AbstractRoutingDataSource;
import org.springframework.util.ClassUtils;

/** Finds what one guard's settings name among the beans. Each bean found is closed after that guard. */
final class BeanResources implements Resources {
    private final ConfigurableListableBeanFactory beans;
    private final String guardBean;

    BeanResources(ConfigurableListableBeanFactory beans, String guardBean) {
        this.beans = beans;
        this.guardBean = guardBean;
    }

    /** The source bean whose name or qualifier is the guard's name. */
    @Nullable
    KeySource<?> sourceBean(String guardName) {
        var sources = BeanFactoryAnnotationUtils.qualifiedBeansOfType(beans, KeySource.class, guardName);
        if (sources.size() > 1) {
            throw new SettingsException("The KeySource beans " + sources.keySet() + " are all qualified \"" + guardName
                    + "\"; a guard has one source");
        }
        return sources.isEmpty() ? null : use(sources.keySet().iterator().next(), KeySource.class);
    }

    @Override
    public ClassLoader classLoader() {
        ClassLoader loader = beans.getBeanClassLoader();
        return loader != null ? loader : Resources.super.classLoader();
    }

    @Override
    public <T> T instance(Class<T> type) {
        return has(type) ? use(beans.resolveNamedBean(type).getBeanName(), type) : beans.createBean(type);
    }

    @Override
    public @Nullable DataSource dataSource(@Nullable String name) {
        if (name != null) {
            return beans.containsBean(name) ? use(name, DataSource.class) : null;
        }
        DataSource primary = has(DataSource.class) ? instance(DataSource.class) : null;
        if (primary != null && (routes(primary) || (PersistenceUnits.PRESENT && PersistenceUnits.route(beans)))) {
            throw new IllegalArgumentException("the application routes between databases, and the guard"
                    + " would deny the keys of all but one; name the DataSource bean that holds every key");
        }
        return primary;
    }

    private boolean routes(@Nullable DataSource dataSource) {
        if (!ClassUtils.isPresent("org.springframework.jdbc.datasource.DelegatingDataSource", classLoader())) {
            return false;
        }
        return dataSource instanceof AbstractRoutingDataSource
                || (dataSource instanceof DelegatingDataSource wrapper && routes(wrapper.getTargetDataSource()));
    }

    private boolean has(Class<?> type) {
        return BeanFactoryUtils.beanNamesForTypeIncludingAncestors(beans, type).length > 0;
    }

    private <T> T use(String name, Class<T> type) {
        T bean = beans.getBean(name, type);
        beans.registerDependentBean(name, guardBean);
        return bean;
    }
}
