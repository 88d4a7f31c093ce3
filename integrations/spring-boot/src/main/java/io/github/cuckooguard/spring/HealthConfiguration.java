package io.github.cuckooguard.spring;

import io.github.cuckooguard.GuardStatus;
import io.github.cuckooguard.KeyGuard;
import java.util.LinkedHashMap;
import java.util.Map;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * Health details for each guard. The status is always UP: a guard that stands aside costs queries, never answers.
 * Boot 4 moved the health classes, so there is one configuration for each home.
 */
final class HealthConfiguration {
    private HealthConfiguration() {}

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.actuate.autoconfigure.health.HealthEndpointAutoConfiguration")
    static class OnBoot3 {
        @Bean
        @org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator("cuckoo-guard")
        org.springframework.boot.actuate.health.HealthIndicator cuckooGuardHealthIndicator(Guards guards) {
            return () -> org.springframework.boot.actuate.health.Health.up()
                    .withDetails(details(guards))
                    .build();
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.health.contributor.HealthIndicator")
    static class OnBoot4 {
        @Bean
        @org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator("cuckoo-guard")
        org.springframework.boot.health.contributor.HealthIndicator cuckooGuardHealthIndicator(Guards guards) {
            return () -> org.springframework.boot.health.contributor.Health.up()
                    .withDetails(details(guards))
                    .build();
        }
    }

    private static Map<String, Object> details(Guards guards) {
        Map<String, Object> details = new LinkedHashMap<>();
        for (KeyGuard<?> guard : guards.all()) {
            GuardStatus status = guard.status();
            Map<String, Object> one = new LinkedHashMap<>();
            one.put("state", status.state().name());
            one.put("reason", status.reason());
            one.put("mode", guard.mode().name());
            details.put(guard.name(), one);
        }
        return details;
    }
}
