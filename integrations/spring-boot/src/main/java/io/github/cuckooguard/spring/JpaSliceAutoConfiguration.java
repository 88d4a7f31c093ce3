package io.github.cuckooguard.spring;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.jpa.EntityGuards;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;

/** Lets {@code @DataJpaTest} write guarded entities. That slice has no guards, so nothing in it can be denied. */
@AutoConfiguration(after = CuckooGuardAutoConfiguration.class)
public class JpaSliceAutoConfiguration {
    @Bean
    @ConditionalOnMissingBean({EntityGuards.class, KeyGuard.class})
    EntityGuards cuckooGuardNoEntityGuards() {
        return EntityGuards.none();
    }
}
