package io.github.cuckooguard;

import static java.util.Objects.requireNonNull;

import com.dynatrace.hash4j.hashing.Hasher64;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Says which keys a source takes as equal. A type may merge more keys than the source does, never fewer.
 *
 * <p>A key of another class than {@link #keyClass} is always admitted. Whole numbers are the exception: {@code Long},
 * {@code Integer}, {@code Short} and {@code Byte} of one value are one key to {@link #longs} and {@link #ints}.
 *
 * @param <K> the type of the keys
 */
public abstract class KeyType<K> {
    /** The digest of a key that could equal any other. */
    static final long UNKNOWN = 0;

    private final Class<K> keyClass;

    KeyType(Class<K> keyClass) {
        this.keyClass = requireNonNull(keyClass, "keyClass");
    }

    public static KeyType<Long> longs() {
        return PlainKeys.LONGS;
    }

    public static KeyType<Integer> ints() {
        return PlainKeys.INTS;
    }

    /** Text that the source compares exactly. For a source that ignores case or padding, see {@link #normalized}. */
    public static KeyType<String> strings() {
        return PlainKeys.STRINGS;
    }

    public static KeyType<UUID> uuids() {
        return PlainKeys.UUIDS;
    }

    /** Arrays compared by content. The guard copies the few that it keeps. */
    public static KeyType<byte[]> bytes() {
        return PlainKeys.BYTES;
    }

    /**
     * Keys that are equal when their normal forms are, such as logins in lower case, or an id wrapped in a record.
     *
     * <p>A null from {@code fold}, or an exception, means that the key could equal any other. A lookup of such a key is
     * admitted, a write of one makes the guard stand aside until it has scanned again, and a scan that meets one fails.
     * Once {@code fold} has given a key a form, it must always give it that form.
     */
    public static <K, F> KeyType<K> normalized(Class<K> keyClass, KeyType<F> form, Function<K, @Nullable F> fold) {
        return new Composite<>(keyClass).folded(fold, form).build();
    }

    /** Starts a type for keys that are equal when all of their parts are. */
    public static <K> Composite<K> composite(Class<K> keyClass) {
        return new Composite<>(keyClass);
    }

    /**
     * This type, with a way to copy a key whose class is mutable. The guard keeps a key to ask the source about it later,
     * and keeps none that could change meanwhile. Without a copy, such keys are not audited, and stay admitted after a
     * delete until the next rebuild. Records of immutable values need none.
     *
     * <p>{@code copy} may return null for a key that the source should never be asked about.
     */
    public KeyType<K> copiedBy(UnaryOperator<K> copy) {
        requireNonNull(copy, "copy");
        return this;
    }

    public final Class<K> keyClass() {
        return keyClass;
    }

    /** 64 bits that are the same for equal keys, or {@link #UNKNOWN}. */
    abstract long digest(Object key, Hasher64 hasher, long salt);

    /** The key's size in bytes, roughly. */
    abstract long weight(Object key);

    /** A copy that cannot change, or null if none can be made. */
    abstract @Nullable K copy(Object key);

    /**
     * Lists the parts of a composite key. A null part equals only null.
     *
     * @param <K> the type of the keys
     */
    public static final class Composite<K> {
        private final Class<K> keyClass;
        private final List<DerivedKeys.Part<K>> parts = new ArrayList<>();

        private Composite(Class<K> keyClass) {
            this.keyClass = keyClass;
        }

        public <P> Composite<K> part(Function<K, @Nullable P> getter, KeyType<P> type) {
            parts.add(DerivedKeys.part(getter, type, false));
            return this;
        }

        /** A whole number, read without boxing. */
        public Composite<K> longPart(ToLongFunction<K> getter) {
            parts.add(DerivedKeys.longPart(getter));
            return this;
        }

        private <F> Composite<K> folded(Function<K, @Nullable F> fold, KeyType<F> form) {
            parts.add(DerivedKeys.part(fold, form, true));
            return this;
        }

        public KeyType<K> build() {
            if (parts.isEmpty()) {
                throw new IllegalStateException("The composite key " + keyClass.getName()
                        + " has no parts. Call part(...) or longPart(...) for each field that identifies it.");
            }
            return new DerivedKeys<>(keyClass, parts, key -> Immutables.isImmutable(key) ? key : null);
        }
    }
}
