package io.github.cuckooguard;

import io.github.cuckooguard.Keys.Kept;
import io.github.cuckooguard.internal.DigestLog.Chunk;
import io.github.cuckooguard.internal.Generation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Acts on hints that a key is absent, by asking the source in the background. A hint proves nothing, so any of them
 * may be wrong, repeated or dropped.
 */
final class Confirmer<K> {
    private static final int MAX_HINTS = 1 << 17;
    private static final int MAX_IN_ROUND = 1 << 14;
    private static final long SECOND = TimeUnit.SECONDS.toNanos(1);
    // A delete is often reported just before it commits, so a key that still exists is asked about again.
    private static final int TRIES_FOR_DELETE = 3;

    private final SourceChecks<K> source;
    private final Ledger ledger;
    private final Background background;
    private final AtomicLong deletesHoldingSlots = new AtomicLong();
    private Map<Long, Hint<K>> hints = new LinkedHashMap<>();
    private long nextDue;
    private @Nullable List<Hint<K>> running;
    private boolean closed;

    Confirmer(SourceChecks<K> source, Ledger ledger, Background background) {
        this.source = source;
        this.ledger = ledger;
        this.background = background;
        this.nextDue = background.nanoTime();
    }

    /** Takes a hint of a delete; null for a key that could not be kept. */
    void hintDeleted(@Nullable Kept<K> key) {
        if (key == null || !offer(new Hint<>(key, true, TRIES_FOR_DELETE, background.nanoTime()))) {
            deletesHoldingSlots.incrementAndGet();
        }
    }

    void hintFalsePositive(Kept<K> key) {
        offer(new Hint<>(key, false, 1, background.nanoTime()));
    }

    /** Roughly how many deleted keys only a rebuild can clear. */
    long deletesHoldingSlots() {
        return deletesHoldingSlots.get();
    }

    void forgetDeletes(long count) {
        deletesHoldingSlots.addAndGet(-count);
    }

    private synchronized boolean offer(Hint<K> hint) {
        if (closed || hints.size() >= MAX_HINTS) {
            return false;
        }
        hints.merge(hint.key().digest(), hint, (waiting, fresh) -> fresh.delete() ? fresh : waiting);
        nextDue = hint.due() - nextDue < 0 ? hint.due() : nextDue;
        return true;
    }

    synchronized void close() {
        closed = true;
        hints = new LinkedHashMap<>();
    }

    void tick() {
        if (source.giveUpIfHung()) {
            synchronized (this) {
                running = null;
            }
        }
        List<Hint<K>> due = ledger.isServing() ? takeDue() : List.of();
        if (!due.isEmpty()) {
            background.execute(() -> {
                try {
                    confirm(due);
                } finally {
                    end(due);
                }
            });
        }
    }

    @SuppressWarnings("ReferenceEquality") // A round that was given up must not end its successor.
    private synchronized void end(List<Hint<K>> round) {
        if (running == round) {
            running = null;
        }
    }

    private synchronized List<Hint<K>> takeDue() {
        long now = background.nanoTime();
        if (running != null || hints.isEmpty() || now - nextDue < 0) {
            return List.of();
        }
        List<Hint<K>> due = new ArrayList<>();
        nextDue = now + SECOND;
        for (var each = hints.values().iterator(); each.hasNext(); ) {
            Hint<K> hint = each.next();
            if (now - hint.due() >= 0 && due.size() < MAX_IN_ROUND) {
                due.add(hint);
                each.remove();
            } else if (hint.due() - nextDue < 0) {
                nextDue = hint.due();
            }
        }
        if (hints.isEmpty()) {
            // A map keeps the capacity that a burst gave it.
            hints = new LinkedHashMap<>();
        }
        running = due.isEmpty() ? null : due;
        return due;
    }

    private void confirm(List<Hint<K>> due) {
        Watch watch = new Watch(due.stream().map(Hint::key).toList());
        List<Chunk> unsettled = ledger.watchUnsettled(watch);
        if (unsettled == null) {
            due.forEach(this::retry);
            return;
        }
        try {
            List<Hint<K>> askable = settledAmong(due, watch, unsettled);
            boolean answering = true;
            for (int from = 0; from < askable.size(); from += source.batchSize()) {
                List<Hint<K>> batch = askable.subList(from, Math.min(askable.size(), from + source.batchSize()));
                if (answering && ledger.isServing()) {
                    answering = ask(batch, watch);
                } else {
                    batch.forEach(this::retry);
                }
            }
        } finally {
            ledger.unwatch(watch);
        }
    }

    /** The hints worth a query now. Those whose key has an unsettled write are put off until it could have settled. */
    private List<Hint<K>> settledAmong(List<Hint<K>> due, Watch watch, List<Chunk> unsettled) {
        Map<Long, Long> settlesAt = new HashMap<>();
        for (Chunk chunk : unsettled) {
            for (long digest : chunk.digests()) {
                if (watch.covers(digest)) {
                    settlesAt.put(digest, chunk.expiresAt());
                }
            }
        }
        long soon = background.nanoTime() + SECOND;
        Generation serving = ledger.gate().generation;
        List<Hint<K>> askable = new ArrayList<>();
        for (Hint<K> hint : due) {
            Kept<K> key = hint.key();
            Long settled = settlesAt.get(key.digest());
            if (settled != null) {
                offer(hint.at(settled - soon > 0 ? settled : soon));
            } else if (serving == null || serving.admits(key.digest(), key.exact())) {
                askable.add(hint);
            } else if (ledger.isRebuilding()) {
                retry(hint);
            }
        }
        return askable;
    }

    /** False if the source failed. */
    private boolean ask(List<Hint<K>> batch, Watch watch) {
        boolean[] exists = source.containsEach(batch.stream().map(Hint::key).toList());
        for (int i = 0; i < batch.size(); i++) {
            Hint<K> hint = batch.get(i);
            if (exists == null || exists[i]) {
                if (hint.tries() > 1) {
                    long wait = SECOND << (TRIES_FOR_DELETE - hint.tries());
                    offer(new Hint<>(hint.key(), hint.delete(), hint.tries() - 1, background.nanoTime() + wait));
                }
                continue;
            }
            // Read first: a scan that is running now may have seen the key, so the next table needs the hint too.
            boolean rebuilding = ledger.isRebuilding();
            Generation.Removal removal = ledger.removeAbsent(watch, hint.key());
            if (removal == null || rebuilding) {
                retry(hint);
            } else if (removal == Generation.Removal.MARKED_ABSENT && hint.delete()) {
                deletesHoldingSlots.incrementAndGet();
            }
        }
        return exists != null;
    }

    private void retry(Hint<K> hint) {
        offer(hint.at(background.nanoTime() + SECOND));
    }

    private record Hint<K>(Kept<K> key, boolean delete, int tries, long due) {
        Hint<K> at(long due) {
            return new Hint<>(key, delete, tries, due);
        }
    }
}
