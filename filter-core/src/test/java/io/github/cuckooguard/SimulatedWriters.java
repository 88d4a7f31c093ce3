package io.github.cuckooguard;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/** The transactions of a {@link Simulation}. They keep to what the guard asks of a writer, and to no more. */
final class SimulatedWriters<K> {
    private final class Transaction {
        final List<K> keys = new ArrayList<>();
        /** Null for a writer that the guard does not hear from, or no longer does. */
        KeyWrite<K> write;

        boolean declared;
        boolean generated;
        boolean logged;
        boolean committed;
        /** The time before which it must end, if any. */
        Long deadline;

        void endBefore(long time) {
            deadline = deadline == null || time - deadline < 0 ? time : deadline;
        }
    }

    private static final int MOST_OPEN = 5;

    private final SimulatedSource<K> source;
    private final RandomGenerator random;
    private final long grace;
    private final List<Transaction> open = new ArrayList<>();

    SimulatedWriters(SimulatedSource<K> source, RandomGenerator random, long grace) {
        this.source = source;
        this.random = random;
        this.grace = grace;
    }

    /**
     * @param unheard whether a write may bypass the guard
     * @param formless a key that the key type cannot describe, which the source may store as any other
     */
    void begin(KeyGuard<K> guard, boolean unheard, K formless) {
        if (open.size() == MOST_OPEN) {
            return;
        }
        Transaction transaction = new Transaction();
        open.add(transaction);
        do {
            transaction.keys.add(source.anyKey());
        } while (random.nextInt(4) == 0);
        int kind = random.nextInt(200);
        if (unheard && random.nextBoolean()) {
            return;
        } else if (kind == 0) {
            transaction.write = guard.beginWrite(formless);
        } else if (kind < 8) {
            transaction.write = guard.beginGeneratedWrite();
            transaction.generated = true;
        } else if (kind < 100) {
            transaction.write = guard.beginWriteAll(transaction.keys);
        } else {
            transaction.write = guard.beginWrite(transaction.keys.get(0));
            transaction.keys.stream().skip(1).forEach(transaction.write::declare);
        }
        transaction.declared = !transaction.generated;
    }

    /** Moves one transaction a step on. */
    void advance(long now) {
        if (open.isEmpty()) {
            return;
        }
        Transaction transaction = open.get(random.nextInt(open.size()));
        int choice = random.nextInt(4);
        if (choice == 0 && transaction.write != null) {
            // The caller returns inside an outer transaction, or fails before it learns a generated id.
            transaction.write.close();
            transaction.write = null;
            transaction.endBefore(now + grace);
        } else if (choice == 1 && source.deliversEarly()) {
            log(transaction);
            transaction.endBefore(now + grace);
        } else if (choice == 2) {
            // The guard is told later, as when an insert has yet to return its id.
            commit(transaction, now);
        } else {
            end(transaction, now);
        }
    }

    private void log(Transaction transaction) {
        if (!transaction.logged) {
            transaction.logged = true;
            transaction.keys.forEach(key -> source.log(key, true));
        }
    }

    private void commit(Transaction transaction, long now) {
        if (!transaction.committed) {
            transaction.committed = true;
            log(transaction);
            transaction.keys.forEach(
                    key -> source.rows.putIfAbsent(key, new SimulatedSource.Row(now, transaction.declared)));
        }
    }

    private void end(Transaction transaction, long now) {
        open.remove(transaction);
        if (random.nextInt(5) > 0) {
            commit(transaction, now);
        }
        KeyWrite<K> write = transaction.write;
        if (write == null) {
            return;
        }
        if (transaction.generated) {
            transaction.keys.forEach(write::declare);
        }
        switch (random.nextInt(8)) {
            case 0 -> write.close();
            // Which of the two it was is only a hint.
            case 1, 2 -> write.rolledBack();
            default -> write.committed();
        }
        write.close();
    }

    /** Ends, at the last moment, each transaction that may not last until {@code time}. */
    void endBefore(long time) {
        for (Transaction transaction : List.copyOf(open)) {
            if (transaction.deadline != null && time - transaction.deadline >= 0) {
                end(transaction, transaction.deadline - 1);
            }
        }
    }

    /** The earliest deadline that is not after {@code time}, or null. */
    Long firstDeadline(long time) {
        Long first = null;
        for (Transaction transaction : open) {
            if (transaction.deadline != null && (first == null ? time : first) - transaction.deadline >= 0) {
                first = transaction.deadline;
            }
        }
        return first;
    }

    /** Gives each transaction that the guard has not heard of a deadline, as before a resume. */
    void limitUnheard(long deadline) {
        open.stream().filter(each -> each.write == null && !each.declared).forEach(each -> each.endBefore(deadline));
    }

    /** The process has died, and its transactions are still in flight. */
    void orphan() {
        for (Transaction transaction : open) {
            transaction.write = null;
            transaction.declared = false;
        }
    }

    void endAll(long now) {
        List.copyOf(open).forEach(transaction -> end(transaction, now));
    }
}
