package io.github.cuckooguard;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextDigestTest {
    private final Hasher64 hasher = Hashing.komihash5_0(1);

    private long digest(String text) {
        return TextDigest.of(text, hasher);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 15, 16, 17, 200, 511, 512, 513})
    void bothBytesOfEveryCharacterCount(int length) {
        Stream<String> changed = IntStream.range(0, length)
                .boxed()
                .flatMap(at -> Stream.of('b', '\u00e1', '\u0161', '\ud861')
                        .map(other -> "a".repeat(at) + other + "a".repeat(length - at - 1)));
        assertThat(Stream.concat(changed, Stream.of("a".repeat(length))).map(this::digest))
                .doesNotHaveDuplicates();
    }

    @Test
    void anEarlierTextLeavesNoTrace() {
        String key = "someone@example.org";
        long first = digest(key);
        assertThat(digest(key + "-and-a-longer-tail")).isNotEqualTo(first);
        assertThat(digest(key)).isEqualTo(first);
    }

    @Test
    void textsWithTheSameBytesDiffer() {
        String narrow = "0123456789abcdefghij";
        assertThat(digest(new String(narrow.getBytes(ISO_8859_1), UTF_16LE))).isNotEqualTo(digest(narrow));
    }
}
