package io.github.cuckooguard.cdi.internal;

import jakarta.enterprise.inject.build.compatible.spi.BuildCompatibleExtension;
import jakarta.enterprise.inject.build.compatible.spi.Discovery;
import jakarta.enterprise.inject.build.compatible.spi.ScannedClasses;
import java.util.Arrays;
import java.util.List;

/**
 * Adds this module's beans. The jar is no bean archive, so that a bean which needs an optional library is never seen by
 * a container that lacks it. Classes are named in text for the same reason.
 */
public final class GuardExtension implements BuildCompatibleExtension {
    private static final String BASE = "io.github.cuckooguard.";
    private static final String BEANS = BASE + "cdi.internal.";

    @Discovery
    public void addBeans(ScannedClasses classes) {
        // Quarkus knows only the qualifiers and bindings that it has indexed.
        for (String annotation : List.of(
                "annotations.GuardBinding",
                "annotations.GuardedLookup",
                "annotations.GuardedWrite",
                "annotations.GuardedWrite$List",
                "annotations.GuardedDelete",
                "annotations.GuardedDelete$List",
                "cdi.Guard",
                "cdi.GuardSource",
                "cdi.Unguarded")) {
            classes.add(BASE + annotation);
        }
        for (String bean : List.of(
                "BeanResources", "Contexts", "Deployment", "GuardInterceptor", "GuardProducer", "Guards", "Plans")) {
            classes.add(BEANS + bean);
        }
        addIf(
                classes,
                "CaffeineProducer",
                BASE + "caffeine.GuardedCaffeine",
                "com.github.benmanes.caffeine.cache.Cache");
        addIf(classes, "JCacheProducer", BASE + "jcache.GuardedJCache", "javax.cache.Cache");
        addIf(classes, "JtaTransactions", "jakarta.transaction.TransactionSynchronizationRegistry");
        if (isPresent(BASE + "jpa.EntityGuards") && isPresent("jakarta.persistence.EntityManagerFactory")) {
            classes.add(BEANS + "JpaEntities");
            classes.add(BASE + "jpa.GuardedEntityListener");
        }
        addIf(classes, "TransactionStart", "jakarta.transaction.TransactionSynchronizationRegistry");
        addIf(classes, "MicroProfileSettings", "org.eclipse.microprofile.config.Config");
        addIf(classes, "MicroProfileContext", "org.eclipse.microprofile.context.ThreadContext");
    }

    private static void addIf(ScannedClasses classes, String bean, String... needed) {
        if (Arrays.stream(needed).allMatch(GuardExtension::isPresent)) {
            classes.add(BEANS + bean);
        }
    }

    private static boolean isPresent(String className) {
        try {
            Class.forName(className, false, GuardExtension.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException | LinkageError e) {
            return false;
        }
    }
}
