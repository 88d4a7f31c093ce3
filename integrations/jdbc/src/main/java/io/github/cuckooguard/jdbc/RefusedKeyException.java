package io.github.cuckooguard.jdbc;

/** The keys cannot be guarded as they were described. The message names the column, the reason and the way forward. */
public final class RefusedKeyException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    RefusedKeyException(String message) {
        super(message);
    }

    RefusedKeyException(String message, Throwable cause) {
        super(message, cause);
    }
}
