package io.github.cuckooguard;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A write in progress. Its keys are admitted, through any number of rebuilds, until it has ended.
 *
 * <p>Call {@link #committed} or {@link #rolledBack} when you know that the transaction is over, and {@link #close} when
 * you only know that your part is. The first of these calls counts. Any thread may make them.
 *
 * @param <K> the type of the keys
 */
public final class KeyWrite<K> implements AutoCloseable {
    private record Declared(long digest, @Nullable Object exact) {}

    private final Writes<K> writes;

    // All below is guarded by the ledger's lock. The first key is inline because most writes have no other.
    private long digest = KeyType.UNKNOWN;
    private @Nullable Object exact;
    private @Nullable List<Declared> more;

    boolean open;
    boolean generating;
    boolean hasUnknownKey;
    long openedAt;

    @Nullable
    KeyWrite<?> older;

    @Nullable
    KeyWrite<?> newer;

    KeyWrite(Writes<K> writes) {
        this.writes = writes;
    }

    /**
     * Adds a key to this write, such as an id that the database has just generated. After the write has ended, the key
     * gets a commit grace of its own.
     */
    public void declare(K key) {
        writes.declare(this, key);
    }

    /** Says that the transaction has committed. */
    public void committed() {
        writes.end(this, true);
    }

    /** Says that the transaction has rolled back. The guard asks the source before it forgets the keys. */
    public void rolledBack() {
        writes.rollBack(this);
    }

    /** Says that the caller is done, though an outer transaction may commit at any time within the commit grace. */
    @Override
    public void close() {
        writes.end(this, false);
    }

    void remember(long digest, @Nullable Object exact) {
        if (this.digest == KeyType.UNKNOWN) {
            this.digest = digest;
            this.exact = exact;
        } else {
            if (more == null) {
                more = new ArrayList<>();
            }
            more.add(new Declared(digest, exact));
        }
    }

    /** How many keys it remembers. */
    int size() {
        return more != null ? 1 + more.size() : digest == KeyType.UNKNOWN ? 0 : 1;
    }

    long digest(int index) {
        return index == 0 || more == null ? digest : more.get(index - 1).digest();
    }

    @Nullable
    Object exact(int index) {
        return index == 0 || more == null ? exact : more.get(index - 1).exact();
    }
}
