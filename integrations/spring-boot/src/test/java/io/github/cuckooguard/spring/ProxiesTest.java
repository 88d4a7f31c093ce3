package io.github.cuckooguard.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySink;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.KeyType;
import io.github.cuckooguard.annotations.GuardedLookup;
import io.github.cuckooguard.annotations.GuardedWrite;
import io.github.cuckooguard.spring.shop.Item;
import jakarta.validation.ConstraintViolationException;
import jakarta.validation.constraints.Positive;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInterceptor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.Ordered;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.repository.CrudRepository;
import org.springframework.http.ResponseEntity;
import org.springframework.validation.annotation.Validated;
import org.springframework.validation.beanvalidation.MethodValidationPostProcessor;

class ProxiesTest {
    interface Finder<K> {
        String find(K id);
    }

    interface Annotated {
        @GuardedLookup("ids")
        String find(long id);
    }

    static class Generic implements Finder<Long> {
        @Override
        @GuardedLookup("ids")
        public String find(Long id) {
            return "loaded";
        }
    }

    static final class Final implements Annotated {
        @Override
        public String find(long id) {
            return "loaded";
        }
    }

    @Test
    void annotationsCountThroughBridgesAndInterfaces() {
        try (var context = start(Generic.class, Final.class)) {
            Finder<Long> generic = context.getBean(Generic.class);
            assertThat(generic.find(1L)).isEqualTo("loaded");
            assertThat(generic.find(2L)).isNull();
            assertThat(context.getBean(Annotated.class).find(1)).isEqualTo("loaded");
            assertThat(context.getBean(Annotated.class).find(2)).isNull();
        }
    }

    static class Generated {
        @Bean
        Annotated client() {
            return ProxyFactory.getProxy(Annotated.class, (MethodInterceptor) call -> "loaded");
        }

        @Bean
        Annotated mapper() {
            return (Annotated) Proxy.newProxyInstance(
                    Annotated.class.getClassLoader(),
                    new Class<?>[] {Annotated.class},
                    (proxy, method, arguments) -> method.invoke(new Final(), arguments));
        }
    }

    @Test
    void anInterfaceNeedsNoClassBehindIt() {
        try (var context = start(Generated.class)) {
            assertThat(context.getBeansOfType(Annotated.class).values())
                    .hasSize(2)
                    .allSatisfy(bean -> {
                        assertThat(bean.find(1)).isEqualTo("loaded");
                        assertThat(bean.find(2)).isNull();
                    });
        }
    }

    @Validated
    static class Checked {
        @GuardedLookup("ids")
        public String find(@Positive long id) {
            return "loaded";
        }
    }

    @Test
    void validationHasItsSayBeforeADenial() {
        try (var context = start(MethodValidationPostProcessor.class, Checked.class)) {
            Checked checked = context.getBean(Checked.class);
            assertThatThrownBy(() -> checked.find(-2)).isInstanceOf(ConstraintViolationException.class);
            assertThat(checked.find(2)).isNull();
        }
    }

    static class Writer {
        @GuardedWrite("ids")
        public void insert(long id) {}
    }

    record NeedsWriter(Writer writer) implements BeanPostProcessor, Ordered {
        @Override
        public int getOrder() {
            return 0;
        }
    }

    @Test
    void aBeanThatAPostProcessorNeedsStillDeclaresItsWrites() {
        try (var context = start(Writer.class, NeedsWriter.class)) {
            context.getBean(NeedsWriter.class).writer().insert(2);
            assertThat(Apps.ready(context, "ids").mightExist(2L)).isTrue();
        }
    }

    /** Keeps a bean to call it later, at the place among the post-processors where Kafka's and RabbitMQ's do. */
    static class Listeners implements BeanPostProcessor, Ordered {
        Writer listener;

        @Override
        public Object postProcessAfterInitialization(Object bean, String name) {
            if (bean instanceof Writer writer) {
                listener = writer;
            }
            return bean;
        }

        @Override
        public int getOrder() {
            return LOWEST_PRECEDENCE;
        }
    }

    @Test
    void aMessageListenerDeclaresItsWrites() {
        try (var context = start(Listeners.class, Writer.class)) {
            context.getBean(Listeners.class).listener.insert(2);
            assertThat(Apps.ready(context, "ids").mightExist(2L)).isTrue();
        }
    }

    static class OwnSource implements KeySource<Long> {
        @Autowired
        OwnSource self;

        @Override
        public KeyType<Long> keyType() {
            return KeyType.longs();
        }

        @Override
        public void scan(KeySink<Long> sink) {
            sink.accept(1L);
        }

        @Override
        public boolean contains(Long id) {
            return self.exists(id);
        }

        @GuardedLookup("ids")
        public boolean exists(long id) {
            return id <= 2;
        }
    }

    @Test
    void aBeanInACycleCanBeItsGuardsSourceAndTheAuditSeesThroughIt() {
        try (var context = Apps.bare(
                List.of(OwnSource.class),
                "cuckoo-guard.ids.writes=sole-writer",
                "cuckoo-guard.ids.settling-time=0",
                "cuckoo-guard.ids.source=" + OwnSource.class.getName(),
                "spring.main.allow-circular-references=true")) {
            KeyGuard<Long> guard = Apps.ready(context, "ids");
            OwnSource source = context.getBean(OwnSource.class);
            assertThat(source.exists(2)).isFalse();
            await().atMost(Duration.ofSeconds(60))
                    .until(() -> source.exists(2) || guard.stats().wrongDenials() > 0);
        }
    }

    static class Misspelt {
        @GuardedWrite("idz")
        public void insert(long id) {}
    }

    static class Hidden {
        @GuardedWrite("ids")
        @SuppressWarnings("unused")
        private void insert(long id) {}
    }

    static final class Closed {
        @GuardedWrite("ids")
        public void insert(long id) {}
    }

    static class FinalOverride extends Writer {
        @Override
        public final void insert(long id) {}
    }

    static class Controller {
        @GuardedLookup("ids")
        public ResponseEntity<String> find(long id) {
            return ResponseEntity.ok("loaded");
        }
    }

    static class Importer extends Writer {
        public void importAll(List<Long> ids) {
            ids.forEach(this::insert);
        }
    }

    interface HalfDeclared extends CrudRepository<Item, Long> {
        @Override
        @GuardedWrite(value = "ids", property = "id")
        <S extends Item> S save(S item);
    }

    static class HalfDeclaredBean {
        @Bean
        HalfDeclared repository() {
            return ProxyFactory.getProxy(HalfDeclared.class, (MethodInterceptor) call -> null);
        }
    }

    interface Counting extends CrudRepository<Item, Long> {
        @GuardedLookup("ids")
        Long countById(Long id);
    }

    static class CountingBean {
        @Bean
        Counting repository() {
            return ProxyFactory.getProxy(Counting.class, (MethodInterceptor) call -> null);
        }
    }

    interface Referring extends JpaRepository<Item, Long> {
        @Override
        @GuardedLookup("ids")
        Item getReferenceById(Long id);
    }

    static class ReferringBean {
        @Bean
        Referring repository() {
            return ProxyFactory.getProxy(Referring.class, (MethodInterceptor) call -> null);
        }
    }

    interface Unheard extends CrudRepository<Item, Long> {
        @Override
        @GuardedLookup("ids")
        boolean existsById(Long id);
    }

    static class UnheardBean {
        @Bean
        Unheard repository() {
            return ProxyFactory.getProxy(Unheard.class, (MethodInterceptor) call -> true);
        }
    }

    @Lazy
    static class LazyWriter extends Writer {}

    record DeclaresByHand(KeyGuard<Long> guard) {}

    @ParameterizedTest
    @ValueSource(classes = {Writer.class, LazyWriter.class, DeclaresByHand.class})
    void aRepositoryMayLeaveDeclaringToAnotherBean(Class<?> declarer) {
        try (var context = start(UnheardBean.class, declarer)) {
            assertThat(context.getBean(Unheard.class).existsById(2L)).isFalse();
        }
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                Arguments.of(Misspelt.class, "no guard named \"idz\"; the nearest is \"ids\""),
                Arguments.of(Importer.class, "importAll(List): it calls insert on itself"),
                Arguments.of(HalfDeclaredBean.class, "the keys of [saveAll] would be denied"),
                Arguments.of(UnheardBean.class, "nothing declares a key to the sole writer's guard \"ids\""),
                Arguments.of(Hidden.class, "a private method cannot be intercepted"),
                Arguments.of(Closed.class, "a final class cannot be intercepted"),
                Arguments.of(FinalOverride.class, "a final method cannot be intercepted"),
                Arguments.of(Controller.class, "null in place of a ResponseEntity"),
                Arguments.of(CountingBean.class, "countById(Long): Spring Data gives a count of zero"),
                Arguments.of(ReferringBean.class, "getReferenceById(Long): Spring Data gives"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aMistakeStopsTheStart(Class<?> bean, String message) {
        assertThatThrownBy(() -> start(bean)).hasMessageContaining(message);
    }

    private static ConfigurableApplicationContext start(Class<?>... beans) {
        List<Class<?>> classes = new ArrayList<>(List.of(beans));
        classes.add(Apps.OneId.class);
        var context = Apps.bare(classes, Apps.quick("ids", "sole-writer"));
        Apps.ready(context, "ids");
        return context;
    }
}
