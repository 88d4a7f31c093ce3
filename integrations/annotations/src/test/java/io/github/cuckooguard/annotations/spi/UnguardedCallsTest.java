package io.github.cuckooguard.annotations.spi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

class UnguardedCallsTest {
    @Test
    void aLookupThatKeepsRunningUnguardedIsReportedOnce() throws Exception {
        List<String> messages = new ArrayList<>();
        Logger log = Logger.getLogger(UnguardedCalls.class.getName());
        log.setFilter(entry -> !messages.add(entry.getMessage()));
        try {
            UnguardedCalls calls = new UnguardedCalls(List.class.getMethod("get", int.class), "Move it");
            for (int i = 1; i < 3 * UnguardedCalls.WORTH_TELLING; i++) {
                calls.count();
                assertThat(messages).hasSize(i < UnguardedCalls.WORTH_TELLING ? 0 : 1);
            }
            assertThat(messages.get(0)).startsWith("java.util.List.get(int)").endsWith("Move it");
        } finally {
            log.setFilter(null);
        }
    }
}
