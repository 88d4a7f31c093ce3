package io.github.cuckooguard.demo.flood;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.KeyType;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

class ComparisonTest {
    @Test
    void sourceThatMissesRowsFailsTheDemo() throws Exception {
        var out = new StringWriter();
        try (var embedded = new EmbeddedTable(10)) {
            Table<Long> real = embedded.table();
            KeySource<Long> blind = KeySource.of(KeyType.longs(), sink -> {}, key -> false);
            var table = new Table<>(real.pool(), real.lookupSql(), real.kind(), blind);

            Report report = new Comparison<>(table, List.of(1L, 2L, 77L), new Progress(new PrintWriter(out))).run(null);
            report.print(new PrintWriter(out));

            assertThat(report.runs()).map(Report.Run::denied).containsExactly(0, 0, 2, 2);
            assertThat(report.exitStatus()).isEqualTo(1);
            assertThat(out.toString()).contains("FAILED");
        }
    }
}
