package io.github.cuckooguard.demo.flood;

import io.github.cuckooguard.KeySink;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Generated traffic: lookups of existing keys, some far more popular than others, among distinct absent ones. */
record Mix(int real, int absent) {
    private static final int SAMPLE_SIZE = 200_000;

    <K> List<K> lookups(Table<K> table) throws Exception {
        Random random = new Random(1);
        Sample<K> sample = new Sample<>(table.kind().type(), random);
        table.source().scan(sample);
        K greatest = sample.greatest;
        if (greatest == null) {
            throw new IllegalArgumentException("The table has no keys to look up. Name another, or give --lookups.");
        }
        Collections.shuffle(sample.keys, random);

        List<K> lookups = new ArrayList<>(real + absent);
        for (int i = 0; i < real; i++) {
            // Zipf's law: a key's share of the lookups is about inverse to its rank.
            int rank = (int) Math.pow(sample.keys.size() + 1, random.nextDouble());
            lookups.add(sample.keys.get(rank - 1));
        }
        for (int serial = 1; serial <= absent; serial++) {
            lookups.add(table.kind().madeUp().apply(greatest, serial));
        }
        Collections.shuffle(lookups, random);
        return lookups;
    }

    /** A uniform sample of a scan, in bounded memory. */
    private static final class Sample<K> implements KeySink<K> {
        final List<K> keys = new ArrayList<>();
        private final Class<K> type;
        private final Random random;
        private long seen;

        @Nullable
        K greatest;

        Sample(Class<K> type, Random random) {
            this.type = type;
            this.random = random;
        }

        @Override
        @SuppressWarnings("unchecked") // each kind of key is comparable
        public void accept(K key) {
            if (greatest == null || ((Comparable<K>) key).compareTo(greatest) > 0) {
                greatest = key;
            }
            long place = random.nextLong(++seen);
            if (keys.size() < SAMPLE_SIZE) {
                keys.add(key);
            } else if (place < SAMPLE_SIZE) {
                keys.set((int) place, key);
            }
        }

        @Override
        public void acceptLong(long key) {
            accept(type.cast(key));
        }

        @Override
        public void onCancel(Runnable abort) {}
    }
}
