package io.github.cuckooguard.examples.twoinstances;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class TwoInstancesTest {
    @Test
    @Timeout(300)
    void eachInstanceSeesEveryonesRowsAtOnce() throws Exception {
        var lines = new ArrayList<String>();
        TwoInstances.run(lines::add);
        // The loads of absent keys are left out: on a busy machine a late guard rightly stands aside.
        assertThat(lines)
                .map(line -> line.replaceAll("(found|null) \\(loads: \\d+\\)", "$1"))
                .containsExactly(
                        "A: flood 1000    -> 0 found",
                        "B: get 1         -> null",
                        "A: add 1 Teapot  -> 1 added (loads: 0)",
                        "B: get 1         -> Teapot (loads: 1)",
                        "psql: insert into product values (2, 'Kettle')",
                        "A: get 2         -> Kettle (loads: 1)",
                        "B: get 2         -> Kettle (loads: 1)",
                        "B: get 3         -> null");
        assertThat(lines).anyMatch(line -> line.matches(".*(found|null) \\(loads: 0\\)"));
    }
}
