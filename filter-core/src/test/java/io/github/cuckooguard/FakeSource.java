package io.github.cuckooguard;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Committed keys, with hooks that run once at the moments where a race can happen. */
final class FakeSource<K> implements KeySource<K> {
    interface Hook {
        void run() throws Exception;
    }

    final Set<K> rows = new LinkedHashSet<>();
    final List<K> asked = new ArrayList<>();
    int scans;
    int queries;
    int batchSize = 1;

    /** After the scan has taken its snapshot, and before it emits it. */
    Hook afterSnapshot;

    /** After {@code contains} has read its answer, and before it returns it. */
    Hook afterAnswer;

    /** Replaces the next scans until it is cleared. */
    Scanner<K> scanner;

    /** An assertion that failed inside a call. The guard contains it, so the rig throws it again. */
    AssertionError failed;

    private final KeyType<K> type;

    FakeSource(KeyType<K> type) {
        this.type = type;
    }

    @Override
    public KeyType<K> keyType() {
        return type;
    }

    @Override
    public void scan(KeySink<K> sink) throws Exception {
        scans++;
        if (scanner != null) {
            run(() -> scanner.scan(sink));
            return;
        }
        List<K> snapshot = new ArrayList<>(rows);
        Hook hook = afterSnapshot;
        afterSnapshot = null;
        run(hook);
        snapshot.forEach(sink);
    }

    @Override
    public boolean contains(K key) throws Exception {
        asked.add(key);
        boolean answer = rows.contains(key);
        Hook hook = afterAnswer;
        afterAnswer = null;
        run(hook);
        return answer;
    }

    @Override
    public int batchSize() {
        return batchSize;
    }

    @Override
    public boolean[] containsEach(List<K> keys) throws Exception {
        queries++;
        return KeySource.super.containsEach(keys);
    }

    private void run(Hook hook) throws Exception {
        try {
            if (hook != null) {
                hook.run();
            }
        } catch (AssertionError e) {
            failed = e;
            throw e;
        }
    }
}
