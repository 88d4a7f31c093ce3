package io.github.cuckooguard;

import org.jspecify.annotations.Nullable;

/**
 * A log of the changes to a source, whoever made them.
 *
 * <p>An exception is a gap: the guard drops what it knows, subscribes again and rescans. The one exception to that is
 * {@link UnavailableException}. Messages appear in the guard's status and log, so keep keys out of them.
 *
 * @param <K> the type of the keys
 */
public interface KeyFeed<K> {
    /** Starts reading at the log's current end. */
    Reader<K> subscribe() throws Exception;

    /**
     * Whether a change can be delivered before the source shows it, as from a binlog. If so, each change counts as an
     * unfinished write for the commit grace, and the first scan waits that long after subscribing.
     */
    default boolean deliversEarly() {
        return true;
    }

    /**
     * One guard's position in the log.
     *
     * @param <K> the type of the keys
     */
    interface Reader<K> extends AutoCloseable {
        /**
         * Delivers every change that committed before this call began and has not been delivered yet. Returning is the
         * proof that the guard denies on, so throw unless the log itself has said that there is no more. Repeats do no
         * harm.
         */
        void catchUp(Changes<K> changes) throws Exception;

        /** May come from another thread, and should then break off a running catch-up. */
        @Override
        void close();
    }

    /**
     * Takes the changes of a catch-up.
     *
     * @param <K> the type of the keys
     */
    interface Changes<K> {
        /** An insert, or the new key of an update. */
        void written(K key);

        /** A hint: the guard asks the source before it acts. */
        void deleted(K key);
    }

    /** The log cannot be read now, but nothing is lost: the guard stands aside and asks the same reader again. */
    final class UnavailableException extends Exception {
        private static final long serialVersionUID = 1L;

        public UnavailableException(String message) {
            super(message);
        }

        public UnavailableException(String message, @Nullable Throwable cause) {
            super(message, cause);
        }
    }
}
