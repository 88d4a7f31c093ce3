package io.github.cuckooguard.spring;

import io.github.cuckooguard.annotations.GuardedLookup;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.aopalliance.aop.Advice;
import org.aopalliance.intercept.MethodInterceptor;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Advisor;
import org.springframework.aop.PointcutAdvisor;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.aop.support.StaticMethodMatcherPointcutAdvisor;
import org.springframework.aop.target.EmptyTargetSource;
import org.springframework.cache.interceptor.CacheInterceptor;
import org.springframework.cache.interceptor.CacheOperation;
import org.springframework.cache.interceptor.CacheOperationSource;
import org.springframework.cache.interceptor.CacheableOperation;
import org.springframework.dao.support.PersistenceExceptionTranslationInterceptor;
import org.springframework.transaction.interceptor.TransactionInterceptor;
import org.springframework.util.ClassUtils;

/**
 * The proxies around one bean, outermost first, and the place of a guard in their advice.
 *
 * <p>A write goes last, so it sees the transaction that the method really runs in. A lookup goes last too, so that
 * security, validation and the cache have their say first; but it steps in front of a transaction that nothing else
 * follows, so that a denial takes no connection.
 */
final class ProxyChain {
    static final String REPOSITORY = "org.springframework.data.repository.Repository";

    private final Object proxy;
    private final List<Advised> layers;
    private final Advised inner;

    ProxyChain(Object proxy) {
        this.proxy = proxy;
        this.layers = layersOf(proxy);
        this.inner = layers.get(layers.size() - 1);
    }

    /** The types that may declare annotations: the target's class, and interfaces that only a proxy implements. */
    static List<Class<?>> typesOf(Object bean) {
        Class<?> target = ClassUtils.getUserClass(AopProxyUtils.ultimateTargetClass(bean));
        if (Proxy.isProxyClass(target)) {
            return List.of(target.getInterfaces());
        }
        List<Class<?>> types = new ArrayList<>(List.of(target));
        List<Advised> layers = layersOf(bean);
        if (!layers.isEmpty()) {
            for (Class<?> proxied : layers.get(layers.size() - 1).getProxiedInterfaces()) {
                if (!proxied.isAssignableFrom(target)) {
                    types.add(proxied);
                }
            }
        }
        return types;
    }

    /** True for a bean that is another bean under a second name, or a proxy of one. */
    boolean isGuarded() {
        return Arrays.stream(inner.getAdvisors()).anyMatch(MethodAdvisor.class::isInstance);
    }

    GuardInterceptor guard(AnnotatedMethod method, Guards guards, SpringTransactions transactions) {
        requireInterceptable(method);
        GuardedLookup lookup = method.declaration().getAnnotation(GuardedLookup.class);
        CacheBypass bypass = lookup == null ? null : bypassCache(method);
        GuardInterceptor interceptor = new GuardInterceptor(method, guards, transactions, bypass);
        inner.addAdvisor(lookup == null ? end() : lookupPlace(method, lookup), new MethodAdvisor(method, interceptor));
        return interceptor;
    }

    private void requireInterceptable(AnnotatedMethod method) {
        if (AopUtils.isJdkDynamicProxy(proxy)) {
            if (Arrays.stream(proxy.getClass().getMethods()).noneMatch(method::isCalledBy)) {
                throw method.misuse("its bean is proxied by interface, and no interface declares this method; declare"
                        + " it in one, or let Spring proxy the class");
            }
        } else if (Modifier.isFinal(method.implementation().getModifiers())) {
            throw method.misuse("a final method cannot be intercepted; remove the modifier");
        }
    }

    /** The position after all advice that passes a call on. */
    private int end() {
        List<Advisor> advisors = List.of(inner.getAdvisors());
        // A Spring Data proxy answers calls in advice of its own, which follows its transaction.
        if (isRepository()) {
            int end = advisors.size();
            while (end > 0 && !(advisors.get(end - 1).getAdvice() instanceof TransactionInterceptor)) {
                end--;
            }
            return end;
        }
        if (inner.getTargetSource() instanceof EmptyTargetSource) {
            return Math.max(0, advisors.size() - 1);
        }
        return advisors.size();
    }

    private boolean isRepository() {
        return Arrays.stream(inner.getProxiedInterfaces())
                .anyMatch(type -> type.getName().equals(REPOSITORY));
    }

    private int lookupPlace(AnnotatedMethod method, GuardedLookup lookup) {
        Advisor[] advisors = inner.getAdvisors();
        int place = end();
        for (int i = place - 1; i >= 0; i--) {
            Advice advice = advisors[i].getAdvice();
            if (!applies(advisors[i], inner, method)) {
                continue;
            }
            // A chosen exception must be translated just as the method's own would be.
            boolean idle =
                    advice instanceof PersistenceExceptionTranslationInterceptor && lookup.orThrow() == Throwable.class;
            if (advice instanceof TransactionInterceptor) {
                return i;
            } else if (!idle) {
                break;
            }
        }
        return place;
    }

    /** Brackets the cache's interceptor, unless the method must also update or evict an entry that is there. */
    private @Nullable CacheBypass bypassCache(AnnotatedMethod method) {
        for (Advised layer : layers) {
            Advisor[] advisors = layer.getAdvisors();
            for (int i = 0; i < advisors.length; i++) {
                if (advisors[i].getAdvice() instanceof CacheInterceptor cache && onlyReads(cache, layer, method)) {
                    CacheBypass bypass = new CacheBypass();
                    layer.addAdvisor(i + 1, new MethodAdvisor(method, bypass::insideCache));
                    layer.addAdvisor(i, new MethodAdvisor(method, bypass::outsideCache));
                    return bypass;
                }
            }
        }
        return null;
    }

    private static boolean onlyReads(CacheInterceptor cache, Advised layer, AnnotatedMethod method) {
        CacheOperationSource source = cache.getCacheOperationSource();
        Collection<CacheOperation> operations =
                source == null ? null : source.getCacheOperations(method.implementation(), targetClass(layer, method));
        return operations != null
                && !operations.isEmpty()
                && operations.stream().allMatch(CacheableOperation.class::isInstance);
    }

    private static boolean applies(Advisor advisor, Advised layer, AnnotatedMethod method) {
        Class<?> target = targetClass(layer, method);
        return !(advisor instanceof PointcutAdvisor selective)
                || (selective.getPointcut().getClassFilter().matches(target)
                        && selective.getPointcut().getMethodMatcher().matches(method.implementation(), target));
    }

    private static Class<?> targetClass(Advised layer, AnnotatedMethod method) {
        return Objects.requireNonNullElse(layer.getTargetSource().getTargetClass(), method.type());
    }

    private static List<Advised> layersOf(Object bean) {
        List<Advised> layers = new ArrayList<>();
        for (Object each = bean; each instanceof Advised layer; each = AopProxyUtils.getSingletonTarget(each)) {
            layers.add(layer);
        }
        return layers;
    }

    /** Advice for one method, so that a call needs no lookup to find its plan. */
    @SuppressWarnings("serial") // Guards belong to one process.
    private static final class MethodAdvisor extends StaticMethodMatcherPointcutAdvisor {
        private final AnnotatedMethod method;

        MethodAdvisor(AnnotatedMethod method, MethodInterceptor interceptor) {
            super(interceptor);
            this.method = method;
        }

        @Override
        public boolean matches(Method called, Class<?> targetClass) {
            return method.isCalledBy(called);
        }
    }
}
