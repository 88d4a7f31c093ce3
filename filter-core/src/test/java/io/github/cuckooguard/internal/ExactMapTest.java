package io.github.cuckooguard.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ExactMapTest {
    @Test
    void behavesAsAMapWhileItHasRoom() {
        SplittableRandom random = new SplittableRandom(1);
        ExactMap map = new ExactMap(64);
        Map<Long, String> model = new HashMap<>();
        for (int step = 0; step < 20_000; step++) {
            long id = random.nextLong(1, 65);
            if (random.nextInt(4) == 0) {
                map.remove(id);
                model.remove(id);
            } else {
                map.put(id, -id, "key" + step);
                model.put(id, "key" + step);
            }
            assertThat(map.size()).isEqualTo(model.size());
            assertThat(LongStream.range(1, 65)
                            .allMatch(each -> map.contains(each) == model.containsKey(each)
                                    && map.isHeldBy(each, -each, model.get(each)) == model.containsKey(each)))
                    .isTrue();
        }
    }

    @Test
    void onlyTheVeryKeyHoldsAnId() {
        ExactMap map = new ExactMap(8);
        map.put(1, 10, "a");
        map.put(2, 20, Generation.NUMBER);
        map.put(3, 30, null);
        assertThat(map.isHeldBy(1, 10, "a") && map.isHeldBy(2, 20, null)).isTrue();
        assertThat(map.isHeldBy(1, 10, "A") || map.isHeldBy(2, 21, null) || map.isHeldBy(3, 30, null))
                .isFalse();
        map.disown(1);
        assertThat(map.contains(1) && !map.isHeldBy(1, 10, "a")).isTrue();
    }

    @Test
    void anIdThatIsPutTwiceIsGoneAfterOneRemovalWhereverItLies() {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 500; round++) {
            ExactMap map = new ExactMap(8);
            long[] ids = random.longs(7 + round % 2).toArray();
            for (int pass = 0; pass < 2; pass++) {
                LongStream.of(ids).forEach(id -> map.put(id, id, Generation.NUMBER));
            }
            assertThat(LongStream.of(ids).allMatch(map::contains)).isTrue();
            LongStream.of(ids).forEach(map::remove);
            assertThat(LongStream.of(ids).noneMatch(map::contains)).isTrue();
        }
    }

    @Test
    void aFullMapGoesOnTakingNewEntries() {
        ExactMap map = new ExactMap(1024);
        LongStream.rangeClosed(1, 100_000).forEach(id -> map.put(id, id, Generation.NUMBER));
        assertThat(LongStream.rangeClosed(1, 100_000).filter(map::contains).count())
                .isEqualTo(1024);
        assertThat(LongStream.rangeClosed(99_901, 100_000).filter(map::contains).count())
                .isGreaterThan(30);
    }
}
