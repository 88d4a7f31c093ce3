package io.github.cuckooguard.spring.shop;

import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.KeyType;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
@EnableCaching
class Sources {
    @Bean
    @Qualifier("codes")
    KeySource<String> codeSource(ItemRepository items) {
        return KeySource.of(KeyType.strings(), sink -> items.findCodes().forEach(sink), items::existsByCode);
    }
}
