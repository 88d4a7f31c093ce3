package io.github.cuckooguard.postgres;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test an empty schema on the shared server. */
abstract class OnShop {
    Shop shop;

    @BeforeEach
    void openShop() throws Exception {
        shop = new Shop();
    }

    @AfterEach
    void closeShop() throws Exception {
        if (shop != null) {
            shop.close();
        }
    }
}
