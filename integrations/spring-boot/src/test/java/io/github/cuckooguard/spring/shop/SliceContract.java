package io.github.cuckooguard.spring.shop;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.test.context.TestPropertySource;

/** {@code @DataJpaTest}, whose package differs between Boot 3 and 4. */
@TestPropertySource(properties = {"spring.jpa.show-sql=false", "spring.main.banner-mode=off"})
abstract class SliceContract {
    @Autowired
    ItemRepository items;

    @Test
    void guardedEntitiesCanBeWrittenWithoutAnyGuard() {
        long id = items.saveAndFlush(Item.of("sliced")).id;
        assertThat(items.findById(id)).isPresent();
    }
}
