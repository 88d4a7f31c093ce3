package io.github.cuckooguard.spring;

import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.AopInfrastructureBean;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.SmartInstantiationAwareBeanPostProcessor;
import org.springframework.core.Ordered;
import org.springframework.core.PriorityOrdered;

/**
 * Puts an interceptor in front of each annotated method. It has no order, so it runs after the post-processors that
 * add transactions, caching, security and validation, and can choose its place among them.
 */
final class GuardingPostProcessor implements SmartInstantiationAwareBeanPostProcessor, SmartInitializingSingleton {
    private final @Nullable ClassLoader classLoader;
    private final Guards guards;
    private final SpringTransactions transactions;
    private final Map<Class<?>, List<AnnotatedMethod>> methodsByType = new ConcurrentHashMap<>();
    private final Set<String> referencedEarly = ConcurrentHashMap.newKeySet();
    private final Queue<GuardInterceptor> unchecked = new ConcurrentLinkedQueue<>();
    private volatile boolean inPlace;
    private volatile boolean started;

    GuardingPostProcessor(@Nullable ClassLoader classLoader, Guards guards, SpringTransactions transactions) {
        this.classLoader = classLoader;
        this.guards = guards;
        this.transactions = transactions;
    }

    /** Covers the beans that other post-processors depend on, which are made before this one is in place. */
    record Forerunner(GuardingPostProcessor main) implements BeanPostProcessor, PriorityOrdered {
        @Override
        public Object postProcessAfterInitialization(Object bean, String name) {
            return main.inPlace ? bean : main.guard(bean);
        }

        @Override
        public int getOrder() {
            return LOWEST_PRECEDENCE;
        }
    }

    /**
     * Gives a bean its proxy ahead of the post-processors of lowest precedence. Those of Kafka and RabbitMQ keep the
     * object that they are shown and call its listener methods, whose writes would otherwise go undeclared.
     */
    record ProxyMaker(GuardingPostProcessor main) implements BeanPostProcessor, Ordered {
        @Override
        public Object postProcessAfterInitialization(Object bean, String name) {
            return main.referencedEarly.contains(name) ? bean : main.proxied(bean, main.methodsOf(bean));
        }

        @Override
        public int getOrder() {
            return LOWEST_PRECEDENCE - 1;
        }
    }

    @Override
    public Object postProcessBeforeInitialization(Object bean, String name) {
        inPlace = true;
        return bean;
    }

    @Override
    public Object getEarlyBeanReference(Object bean, String name) {
        referencedEarly.add(name);
        return guard(bean);
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        return referencedEarly.remove(name) ? bean : guard(bean);
    }

    /** Methods are checked only now, because a guard's source may need the very bean that it guards. */
    @Override
    public void afterSingletonsInstantiated() {
        started = true;
        checkMethods();
    }

    /** The annotated methods of the beans that have been made so far. Throws if one of them is misused. */
    List<AnnotatedMethod> methods() {
        checkMethods();
        return methodsByType.values().stream().flatMap(List::stream).toList();
    }

    private void checkMethods() {
        for (GuardInterceptor next = unchecked.poll(); next != null; next = unchecked.poll()) {
            next.check();
        }
    }

    private List<AnnotatedMethod> methodsOf(Object bean) {
        if (bean instanceof AopInfrastructureBean) {
            return List.of();
        }
        return ProxyChain.typesOf(bean).stream()
                .flatMap(type -> methodsByType.computeIfAbsent(type, GuardingPostProcessor::inspect).stream())
                .toList();
    }

    private Object proxied(Object bean, List<AnnotatedMethod> methods) {
        return methods.isEmpty() || bean instanceof Advised ? bean : proxy(bean, methods.get(0));
    }

    private Object guard(Object bean) {
        List<AnnotatedMethod> methods = methodsOf(bean);
        if (methods.isEmpty()) {
            return bean;
        }
        Object proxy = proxied(bean, methods);
        ProxyChain chain = new ProxyChain(proxy);
        if (!chain.isGuarded()) {
            for (AnnotatedMethod method : methods) {
                unchecked.add(chain.guard(method, guards, transactions));
            }
        }
        if (started) {
            checkMethods();
        }
        return proxy;
    }

    private static List<AnnotatedMethod> inspect(Class<?> type) {
        List<AnnotatedMethod> methods = AnnotatedMethod.allIn(type);
        UndeclaredWrites.refuse(type, methods);
        return methods;
    }

    private Object proxy(Object bean, AnnotatedMethod first) {
        Class<?> type = bean.getClass();
        boolean isFinal = Modifier.isFinal(type.getModifiers());
        if (isFinal && type.getInterfaces().length == 0) {
            throw first.misuse("a final class cannot be intercepted; remove the modifier or give it an interface");
        }
        ProxyFactory factory = new ProxyFactory(bean);
        factory.setProxyTargetClass(!isFinal);
        return factory.getProxy(classLoader);
    }
}
