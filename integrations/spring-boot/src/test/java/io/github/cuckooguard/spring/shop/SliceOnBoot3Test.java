package io.github.cuckooguard.spring.shop;

import org.springframework.boot.test.autoconfigure.orm.jpa.DataJpaTest;

@DataJpaTest
class SliceOnBoot3Test extends SliceContract {}
