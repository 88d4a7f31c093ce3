package io.github.cuckooguard;

/** Takes writes and deletes to the ledger, running the user's key functions before its lock is taken. */
final class Writes<K> implements KeyFeed.Changes<K> {
    private final Keys<K> keys;
    private final Ledger ledger;
    private final Confirmer<K> confirmer;
    private final boolean feedDeliversEarly;

    Writes(Keys<K> keys, Ledger ledger, Confirmer<K> confirmer, boolean feedDeliversEarly) {
        this.keys = keys;
        this.ledger = ledger;
        this.confirmer = confirmer;
        this.feedDeliversEarly = feedDeliversEarly;
    }

    KeyWrite<K> begin(K key) {
        long digest = keys.digest(key);
        KeyWrite<K> write = new KeyWrite<>(this);
        ledger.begin(write, digest, keys.exact(key, digest));
        return write;
    }

    KeyWrite<K> beginAll(Iterable<? extends K> all) {
        KeyWrite<K> write = beginEmpty(false);
        try {
            all.forEach(write::declare);
        } catch (RuntimeException | Error e) {
            // The caller gets no write to close.
            write.close();
            throw e;
        }
        return write;
    }

    KeyWrite<K> beginEmpty(boolean generating) {
        KeyWrite<K> write = new KeyWrite<>(this);
        ledger.beginEmpty(write, generating);
        return write;
    }

    void declare(KeyWrite<K> write, K key) {
        long digest = keys.digest(key);
        ledger.declare(write, digest, keys.exact(key, digest));
    }

    void end(KeyWrite<K> write, boolean transactionEnded) {
        ledger.end(write, transactionEnded);
    }

    void rollBack(KeyWrite<K> write) {
        // Once ended, a write remembers no more keys, so they can be read without the lock.
        ledger.end(write, true);
        for (int i = 0; i < write.size(); i++) {
            confirmer.hintDeleted(keys.keep(write.exact(i), write.digest(i)));
        }
    }

    @Override
    public void written(K key) {
        long digest = keys.digest(key);
        ledger.addFromFeed(digest, keys.exact(key, digest), feedDeliversEarly);
    }

    @Override
    public void deleted(K key) {
        confirmer.hintDeleted(keys.keep(key, keys.digest(key)));
    }
}
