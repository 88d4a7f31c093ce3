package io.github.cuckooguard.spring.shop;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.KeyType;
import java.time.Duration;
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

    @Bean
    KeyGuard<Long> notesGuard(NoteRepository notes) {
        KeySource<Long> source = KeySource.of(
                KeyType.longs(), sink -> notes.findAll().forEach(note -> sink.accept(note.id)), notes::existsById);
        return KeyGuard.builder(source)
                .name("notes")
                .soleWriter()
                .settlingTime(Duration.ZERO)
                .audit(false)
                .build();
    }
}
