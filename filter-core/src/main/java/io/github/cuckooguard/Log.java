package io.github.cuckooguard;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import org.jspecify.annotations.Nullable;

/** One guard's voice in the log. No message may hold a key. */
record Log(String guardName) {
    private static final Logger LOGGER = System.getLogger("io.github.cuckooguard");

    /** Logs a sentence whose subject is the guard. */
    void at(Level level, String predicate, @Nullable Throwable cause) {
        LOGGER.log(level, "Guard '" + guardName + "' " + predicate, cause);
    }

    /** Logs a failure of code that handles keys. Its message may well quote one, so only its class is shown. */
    void withoutKeys(Level level, String predicate, Throwable cause) {
        at(level, predicate + ": " + describeWithoutKeys(cause), null);
        trace(cause);
    }

    void trace(Throwable cause) {
        at(Level.TRACE, "has this trace of the failure.", cause);
    }

    static String describeWithoutKeys(Throwable failure) {
        return failure.getClass().getName() + ". Log at TRACE for the cause, which may hold keys.";
    }

    /** What a failure says, on one line. */
    static String describe(Throwable failure) {
        String message = failure.getMessage();
        return message == null ? failure.getClass().getName() : message.replaceAll("\\s*\\R\\s*", " ");
    }
}
