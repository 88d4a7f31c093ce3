package io.github.cuckooguard.examples.caffeine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShopTest {
    @Test
    void findsANewProductAndKeepsTheFloodOffTheDatabase() throws Exception {
        var output = new ByteArrayOutputStream();

        Shop.run(new PrintStream(output, true, UTF_8));

        List<String> lines = output.toString(UTF_8).lines().toList();
        assertThat(lines)
                .startsWith(
                        "Before the insert: null",
                        "After the insert: Product[id=50000, name=Cuckoo clock]",
                        "After the delete: null");
        // About 11 are expected, and 50 is over ten standard deviations more.
        assertThat(Integer.parseInt(lines.get(3).replaceFirst(".*: ", ""))).isLessThan(50);
    }
}
