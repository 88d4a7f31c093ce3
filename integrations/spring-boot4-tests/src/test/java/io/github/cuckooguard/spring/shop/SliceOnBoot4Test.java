package io.github.cuckooguard.spring.shop;

import org.springframework.boot.data.jpa.test.autoconfigure.DataJpaTest;

@DataJpaTest
class SliceOnBoot4Test extends SliceContract {}
