package io.github.cuckooguard.postgres.chaos;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What the instances and the writers have reported. */
final class Tally {
    private final Map<String, Long> counts = new TreeMap<>();
    private final List<String> faults = new ArrayList<>();

    /** A lookup proves something only if the guard was denying absent keys at that moment. */
    synchronized void checked(String mode, long keys, boolean denying) {
        counts.merge(mode + (denying ? " while denying" : " while aside"), keys, Long::sum);
    }

    synchronized void fault(String what) {
        faults.add(what);
    }

    synchronized long checkedWhileDenying(String mode) {
        return counts.getOrDefault(mode + " while denying", 0L);
    }

    synchronized List<String> faults() {
        return List.copyOf(faults);
    }

    @Override
    public synchronized String toString() {
        return "lookups of new keys " + counts + ", faults " + faults.size();
    }
}
