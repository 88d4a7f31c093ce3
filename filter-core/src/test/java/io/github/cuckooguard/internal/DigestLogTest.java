package io.github.cuckooguard.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.cuckooguard.internal.DigestLog.Chunk;
import java.util.List;
import java.util.SplittableRandom;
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
    void noDigestIsLostWhereverTheSealsFall() {
        SplittableRandom random = new SplittableRandom(1);
        DigestLog log = new DigestLog(1000);
        for (int round = 0; round < 500; round++) {
            long[] added = random.longs(random.nextInt(60), 1, 40).toArray();
            LongStream.of(added).forEach(log::add);
            assertThat(LongStream.of(digests(log.drain())).distinct().toArray())
                    .isEqualTo(LongStream.of(added).distinct().toArray());
        }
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
