package io.github.cuckooguard.benchmarks.containers;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.KeyType;
import io.github.cuckooguard.benchmarks.workload.Rows;
import io.github.cuckooguard.benchmarks.workload.Shape;
import io.github.cuckooguard.cdi.Guard;
import io.github.cuckooguard.cdi.GuardSource;
import io.github.cuckooguard.spring.CuckooGuardAutoConfiguration;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.se.SeContainer;
import jakarta.enterprise.inject.se.SeContainerInitializer;
import jakarta.inject.Inject;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.InvocationContext;
import java.util.Arrays;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;

/** Starts a container, as an application would. */
public enum Container {
    CDI,
    SPRING;

    /** What the guard knows to exist. */
    public static final Rows ROWS = new Rows(Shape.LONG, 1_000_000);

    public Repository start(boolean guarded) {
        System.setProperty("org.jboss.logging.provider", "slf4j");
        System.setProperty("cuckoo-guard.rows.writes", "sole-writer");
        System.setProperty("cuckoo-guard.rows.settling-time", "0s");
        return this == CDI ? weld(guarded) : spring(guarded);
    }

    private static Repository weld(boolean guarded) {
        SeContainer container = SeContainerInitializer.newInstance()
                .addBeanClasses(Source.class, Ready.class, guarded ? Repository.Guarded.class : Repository.Plain.class)
                .initialize();
        container.select(Ready.class).get();
        return container.select(Repository.class).get();
    }

    private static Repository spring(boolean guarded) {
        if (!guarded) {
            ProxyFactory factory = new ProxyFactory(new Repository.Plain());
            factory.setProxyTargetClass(true);
            factory.addAdvice((MethodInterceptor) MethodInvocation::proceed);
            return (Repository) factory.getProxy();
        }
        var context = new AnnotationConfigApplicationContext();
        context.registerBean("rows", KeySource.class, Source::rows);
        context.register(CuckooGuardAutoConfiguration.class, Repository.Guarded.class);
        context.refresh();
        Rows.awaitReady((KeyGuard<?>) context.getBean(KeyGuard.class));
        return context.getBean(Repository.class);
    }

    @Dependent
    static class Source {
        @Produces
        @GuardSource("rows")
        static KeySource<Long> rows() {
            return KeySource.of(
                    KeyType.longs(), sink -> Arrays.stream(ROWS.numbers()).forEach(sink::acceptLong), key -> false);
        }
    }

    @Dependent
    static class Ready {
        @Inject
        Ready(@Guard("rows") KeyGuard<Long> guard) {
            Rows.awaitReady(guard);
        }
    }

    /** The CDI interceptor that the guard's is compared with. */
    public static class DoNothing {
        @AroundInvoke
        Object proceed(InvocationContext context) throws Exception {
            return context.proceed();
        }
    }
}
