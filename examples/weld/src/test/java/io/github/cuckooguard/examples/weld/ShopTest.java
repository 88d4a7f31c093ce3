package io.github.cuckooguard.examples.weld;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShopTest {
    @Test
    void aFloodMakesAlmostNoQueriesAndEveryRowIsFound() throws Exception {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        Shop.start(new PrintStream(output, true, UTF_8));
        List<String> lines = output.toString(UTF_8).lines().toList();
        assertThat(lines.get(0)).matches("100000 lookups of absent ids made \\d{1,2} queries");
        assertThat(lines)
                .endsWith(
                        "Product 42: Product 42",
                        "Straight after its insert: Cuckoo clock",
                        "After its delete: absent");
    }
}
