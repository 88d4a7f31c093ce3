package io.github.cuckooguard.config;

import static io.github.cuckooguard.config.Texts.settings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValuesTest {
    @ParameterizedTest
    @CsvSource({
        "500ms,500",
        "60s,60000",
        "1.5 s,1500",
        "5M,300000",
        "2 hours,7200000",
        "1d,86400000",
        "pt1m,60000",
        "0,0"
    })
    void readsDurations(String text, long millis) {
        assertThat(Values.duration(text)).isEqualTo(Duration.ofMillis(millis));
    }

    @ParameterizedTest
    @CsvSource({"4096B,4096", "512kb,524288", "64 MiB,67108864", "1.5G,1610612736"})
    void readsSizes(String text, long bytes) {
        assertThat(Values.bytes(text)).isEqualTo(bytes);
    }

    @ParameterizedTest
    @CsvSource({"1000000", "1_000_000", "'1,000,000'", "1 000 000", "1\u00a0000\u00a0000"})
    void readsCounts(String text) {
        assertThat(Values.count(text)).isEqualTo(1_000_000);
    }

    @ParameterizedTest
    @CsvSource({"0.0001", ".0001", "1e-4", "1.0E-4", "0.01%", "0.01 %"})
    void readsRates(String text) {
        assertThat(Values.rate(text)).isEqualTo(0.0001);
    }

    @ParameterizedTest
    @CsvSource({"true,true", "TRUE,true", "yes,true", "On,true", "false,false", "no,false", "OFF,false"})
    void readsFlags(String text, boolean value) {
        assertThat(Values.flag(text)).isEqualTo(value);
    }

    @Test
    void splitsNamesOutsideQuotes() {
        assertThat(Values.names("tenant , \"a,b\",id")).containsExactly("tenant", "\"a,b\"", "id");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            commit-grace=60                       | write 60ms or 60s
            commit-grace=1,5s                     | such as 500ms
            commit-grace=-1s                      | such as 500ms
            commit-grace=5 weeks                  | such as 500ms
            commit-grace=60s # one minute         | such as 500ms
            commit-grace=9999999999999d           | too large
            rebuild-every=0                       | from 1 ms
            max-memory=64                         | write 64MB or 64B
            max-memory=1KB                        | 4096 bytes or more
            max-memory=lots                       | such as 512KB
            expected-keys=1.000                   | whole number
            expected-keys=1,000                   | whole number
            expected-keys=99999999999999999999    | too large
            max-catch-ups-per-second=3000000000   | too large
            false-positive-rate=0,01              | 0.01%
            false-positive-rate=NaN               | 0.01%
            false-positive-rate=0.5               | 0.04
            mode=shadwo                           | the nearest is shadow
            audit=flase                           | the nearest is false
            writes=solewriter                     | the nearest is sole-writer
            writes=postgresql                     | the nearest is postgres
            """)
    void aBadValueIsQuotedWithItsFix(String line, String fix) {
        assertThatThrownBy(() -> settings(line))
                .isInstanceOf(SettingsException.class)
                .hasMessageStartingWith("cuckoo-guard.products." + line + ": ")
                .hasMessageContaining(fix);
    }
}
