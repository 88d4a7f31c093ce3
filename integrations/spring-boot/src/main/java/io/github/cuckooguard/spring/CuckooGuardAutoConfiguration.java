package io.github.cuckooguard.spring;

import io.github.cuckooguard.jpa.EntityGuards;
import io.github.cuckooguard.micrometer.KeyGuardMetrics;
import io.micrometer.core.instrument.binder.MeterBinder;
import jakarta.persistence.EntityManagerFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Role;

/** Sets up everything that the starter offers. Each optional part needs only its library on the class path. */
@AutoConfiguration
@Import({GuardBeans.class, HealthConfiguration.OnBoot3.class, HealthConfiguration.OnBoot4.class})
public class CuckooGuardAutoConfiguration {
    @Bean
    @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
    static Guards cuckooGuards(ConfigurableListableBeanFactory beans) {
        return new Guards(beans);
    }

    @Bean
    @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
    static SpringTransactions cuckooGuardTransactions(ConfigurableListableBeanFactory beans) {
        return new SpringTransactions(beans);
    }

    @Bean
    static GuardingPostProcessor cuckooGuardPostProcessor(
            ConfigurableListableBeanFactory beans, Guards guards, SpringTransactions transactions) {
        return new GuardingPostProcessor(beans.getBeanClassLoader(), guards, transactions);
    }

    @Bean
    static GuardingPostProcessor.Forerunner cuckooGuardForerunner(GuardingPostProcessor main) {
        return new GuardingPostProcessor.Forerunner(main);
    }

    @Bean
    static GuardingPostProcessor.ProxyMaker cuckooGuardProxyMaker(GuardingPostProcessor main) {
        return new GuardingPostProcessor.ProxyMaker(main);
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(EntityManagerFactory.class)
    static class Jpa {
        @Bean
        EntityGuards cuckooGuardEntityGuards(Guards guards, SpringTransactions transactions) {
            return new EntityGuards(guards::named, transactions);
        }

        @Bean
        SmartInitializingSingleton cuckooGuardEntityCheck(
                EntityGuards entities,
                Guards guards,
                GuardingPostProcessor processor,
                ConfigurableListableBeanFactory beans) {
            return () -> {
                beans.getBeansOfType(EntityManagerFactory.class)
                        .forEach((name, unit) -> PersistenceUnits.check(name, unit, entities));
                UndeclaredWrites.refuseUnheardSaves(processor.methods(), guards, beans, entities::declaresTo);
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnMissingClass("jakarta.persistence.EntityManagerFactory")
    static class NoJpa {
        @Bean
        SmartInitializingSingleton cuckooGuardSaveCheck(
                Guards guards, GuardingPostProcessor processor, ConfigurableListableBeanFactory beans) {
            return () -> UndeclaredWrites.refuseUnheardSaves(processor.methods(), guards, beans, name -> false);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(MeterBinder.class)
    static class Metrics {
        @Bean
        MeterBinder cuckooGuardMetrics(Guards guards) {
            return registry -> guards.all().forEach(guard -> new KeyGuardMetrics(guard).bindTo(registry));
        }
    }
}
