package io.github.cuckooguard.spring;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySource;
import java.util.Set;
import org.springframework.boot.sql.init.dependency.AbstractBeansOfTypeDependsOnDatabaseInitializationDetector;

/** Has Boot create guards and their sources after Flyway, Liquibase and its own SQL scripts have run. */
final class AfterMigrations extends AbstractBeansOfTypeDependsOnDatabaseInitializationDetector {
    @Override
    protected Set<Class<?>> getDependsOnDatabaseInitializationBeanTypes() {
        return Set.of(KeyGuard.class, KeySource.class);
    }
}
