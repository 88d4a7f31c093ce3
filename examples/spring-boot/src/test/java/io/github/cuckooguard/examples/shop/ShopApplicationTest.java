package io.github.cuckooguard.examples.shop;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.cuckooguard.KeyGuard;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import javax.management.Attribute;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.client.TestRestTemplate;

@SpringBootTest(
        webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
        properties = {"logging.level.root=warn", "spring.main.banner-mode=off"})
class ShopApplicationTest {
    private static final int FLOOD = 1000;

    @Autowired
    TestRestTemplate http;

    @Autowired
    KeyGuard<Long> guard;

    @BeforeEach
    void awaitTheFirstScan() {
        assertThat(guard.awaitReady(Duration.ofSeconds(60))).isTrue();
    }

    @Test
    void aFloodOf404sMakesAlmostNoQueries() {
        long queries = metric("shop.queries");
        long denials = metric("cuckoo.guard.denials");
        flood(FLOOD);
        long made = metric("shop.queries") - queries;
        assertThat(made).isLessThan(10);
        assertThat(metric("cuckoo.guard.denials") - denials).isEqualTo(FLOOD - made);
    }

    @Test
    void aProductIsReadableStraightAfterItsPost() {
        assertThat(status("/products/10001")).isEqualTo(404);
        URI location = http.postForLocation("/products", Map.of("name", "Teapot"));
        assertThat(location).hasToString("/products/10001");
        assertThat(get("/products/10001").path("name").asText()).isEqualTo("Teapot");
        http.delete("/products/10001");
        assertThat(status("/products/10001")).isEqualTo(404);
    }

    @Test
    void anOperatorSwitchesToShadowModeThroughJmx() throws JMException {
        MBeanServer jmx = ManagementFactory.getPlatformMBeanServer();
        ObjectName products = new ObjectName("io.github.cuckooguard:type=KeyGuard,name=products");
        jmx.setAttribute(products, new Attribute("Mode", "SHADOW"));
        try {
            long queries = metric("shop.queries");
            flood(20);
            assertThat(metric("shop.queries") - queries).isGreaterThan(15);
            assertThat(metric("cuckoo.guard.shadow.denials")).isGreaterThan(15);
            assertThat(get("/actuator/health")
                            .at("/components/cuckooGuard/details/products/state")
                            .asText())
                    .isEqualTo("SHADOW");
        } finally {
            jmx.setAttribute(products, new Attribute("Mode", "DENY"));
        }
    }

    private void flood(int requests) {
        for (int i = 0; i < requests; i++) {
            assertThat(status("/products/" + (1_000_000 + i))).isEqualTo(404);
        }
    }

    private int status(String path) {
        return http.getForEntity(path, String.class).getStatusCode().value();
    }

    private long metric(String name) {
        return get("/actuator/metrics/" + name)
                .required("measurements")
                .required(0)
                .required("value")
                .asLong();
    }

    private JsonNode get(String path) {
        return http.getForObject(path, JsonNode.class);
    }
}
