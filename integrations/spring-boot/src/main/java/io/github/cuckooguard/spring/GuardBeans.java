package io.github.cuckooguard.spring;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.config.GuardSettings;
import io.github.cuckooguard.config.SettingsException;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.AutowireCandidateQualifier;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotationMetadata;

/** Defines a bean {@code <name>Guard}, with the qualifier {@code <name>}, for each guard in the properties. */
final class GuardBeans implements ImportBeanDefinitionRegistrar {
    private final Environment environment;
    private final ConfigurableListableBeanFactory beans;

    GuardBeans(Environment environment, BeanFactory beans) {
        this.environment = environment;
        this.beans = (ConfigurableListableBeanFactory) beans;
    }

    static String beanName(String guardName) {
        return guardName + "Guard";
    }

    @Override
    public void registerBeanDefinitions(AnnotationMetadata metadata, BeanDefinitionRegistry registry) {
        EnvironmentSettings.read(environment).forEach((name, settings) -> {
            BeanFactory parent = beans.getParentBeanFactory();
            // A child context inherits the properties. A guard of its own would not hear of its parent's writes.
            if (parent != null
                    && parent.containsBean(beanName(name))
                    && parent.isTypeMatch(beanName(name), KeyGuard.class)) {
                return;
            }
            if (registry.isBeanNameInUse(beanName(name))) {
                throw new SettingsException(GuardSettings.PREFIX + name + " defines the bean " + beanName(name)
                        + ", but the application has a bean of that name; rename or remove one of them");
            }
            RootBeanDefinition definition = new RootBeanDefinition(KeyGuard.class, () -> create(settings));
            definition.addQualifier(new AutowireCandidateQualifier(Qualifier.class, name));
            definition.setDestroyMethodName("close");
            definition.setLazyInit(false);
            registry.registerBeanDefinition(beanName(name), definition);
        });
    }

    private KeyGuard<?> create(GuardSettings settings) {
        BeanResources resources = new BeanResources(beans, beanName(settings.name()));
        if (PersistenceUnits.PRESENT) {
            PersistenceUnits.awaitSchemas(beans);
        }
        KeySource<?> source = resources.sourceBean(settings.name());
        if (source == null) {
            source = describedSource(settings, resources);
        } else if (settings.hasSourceClass()) {
            throw new SettingsException(GuardSettings.key(settings.name(), "source") + " names a class, but a"
                    + " KeySource bean is qualified \"" + settings.name() + "\" too; remove one of them");
        }
        return settings.builder(source, resources).build();
    }

    private static KeySource<?> describedSource(GuardSettings settings, BeanResources resources) {
        String name = settings.name();
        if (!settings.hasSource()) {
            throw new SettingsException("The guard \"" + name + "\" has no source: name a table with "
                    + GuardSettings.key(name, "jdbc.table") + " and " + GuardSettings.key(name, "jdbc.column")
                    + ", or add a KeySource bean with @Qualifier(\"" + name + "\")");
        }
        return settings.source(resources, null);
    }
}
