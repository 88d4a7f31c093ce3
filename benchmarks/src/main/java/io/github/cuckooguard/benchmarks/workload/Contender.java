package io.github.cuckooguard.benchmarks.workload;

import com.github.mgunlogson.cuckoofilter4j.CuckooFilter;
import com.google.common.hash.BloomFilter;
import java.util.stream.LongStream;
import org.fastfilter.cuckoo.Cuckoo16;
import org.fastfilter.cuckoo.CuckooPlus16;

/** The guard and its rivals. */
public enum Contender {
    GUARD("Cuckoo Guard"),
    GUAVA("Guava"),
    CUCKOO_16("Cuckoo16"),
    CUCKOO_PLUS_16("CuckooPlus16"),
    CUCKOO_FILTER_4J("CuckooFilter4J");

    /** The guard's default false-positive rate, which the rivals are set to or beat. */
    public static final double RATE = 0.00012;

    private final String title;

    Contender(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    /** A filter of the rows that has been seen to work. */
    public Filter of(Rows rows) {
        return fill(rows).checked(rows);
    }

    private Filter fill(Rows rows) {
        Shape.Keys keys = rows.shape().keys();
        var all = LongStream.range(0, rows.count()).mapToObj(keys.at());
        return switch (this) {
            case GUARD -> new Filter.Guard(rows.guard());
            case CUCKOO_16 -> new Filter.Fast(Cuckoo16.construct(rows.numbers()));
            case CUCKOO_PLUS_16 -> new Filter.Fast(CuckooPlus16.construct(rows.numbers()));
            case GUAVA -> {
                BloomFilter<Object> bloom = BloomFilter.create(keys.funnel(), rows.count(), RATE);
                all.forEach(bloom::put);
                yield bloom::mightContain;
            }
            case CUCKOO_FILTER_4J -> {
                // It admits about three times the rate that it is given.
                CuckooFilter<Object> cuckoo = new CuckooFilter.Builder<>(keys.funnel(), rows.count())
                        .withFalsePositiveRate(RATE / 8)
                        .build();
                all.forEach(cuckoo::put);
                yield cuckoo::mightContain;
            }
        };
    }
}
