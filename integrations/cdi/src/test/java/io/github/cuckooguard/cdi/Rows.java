package io.github.cuckooguard.cdi;

import io.github.cuckooguard.KeySource;
import io.github.cuckooguard.KeyType;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A table in memory with the rows 1, 2 and 3, and the source of the guard "rows". */
@Singleton
public class Rows {
    final Set<Long> ids = ConcurrentHashMap.newKeySet();
    final List<Long> loads = new CopyOnWriteArrayList<>();

    public Rows() {
        ids.addAll(List.of(1L, 2L, 3L));
    }

    @Produces
    @GuardSource("rows")
    KeySource<Long> source() {
        return KeySource.of(KeyType.longs(), sink -> ids.forEach(sink), ids::contains);
    }

    String load(long id) {
        loads.add(id);
        return ids.contains(id) ? "row " + id : null;
    }
}
