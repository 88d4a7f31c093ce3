package io.github.cuckooguard.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.internal.DigestLog.Chunk;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DigestLogTest {
    private static long[] digests(List<Chunk> chunks) {
        return chunks.stream()
                .flatMapToLong(chunk -> LongStream.of(chunk.digests()))
                .toArray();
    }

    @Test
    void keepsEveryDigestThatItTakesAndNoneTwiceInARow() {
        DigestLog log = new DigestLog(20_000);
        assertThat(LongStream.range(0, 40_000).allMatch(i -> log.add(1 + i / 2)))
                .isTrue();
        assertThat(log.add(-1)).isFalse();
        assertThat(digests(log.drain()))
                .isEqualTo(LongStream.rangeClosed(1, 20_000).toArray());
        assertThat(log.drain()).isEmpty();
    }

    @Test
    void aDigestThatComesAgainAfterASealExpiresLater() {
        DigestLog log = new DigestLog(3);
        log.add(1);
        log.add(2);
        log.seal(10);
        log.add(1);
        log.seal(20);
        log.expire(19);
        assertThat(digests(log.chunks())).containsExactly(1);
        assertThat(log.size()).isEqualTo(1);
    }
}
