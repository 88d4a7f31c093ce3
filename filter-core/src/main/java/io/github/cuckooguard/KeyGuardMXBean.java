package io.github.cuckooguard;

import org.jspecify.annotations.Nullable;

/**
 * A guard in JMX, as {@code io.github.cuckooguard:type=KeyGuard,name=<name>}. A second guard of the same name gets an
 * {@code instance} property too. The attributes are those of {@link GuardStats}, the operations those of {@link KeyGuard}.
 */
public interface KeyGuardMXBean {
    /** The name of its {@link GuardState}. */
    String getState();

    String getReason();

    long getGeneration();

    long getGenerationAgeMillis();

    long getKeys();

    double getLoad();

    int getOverflowKeys();

    long getBytes();

    long getDenials();

    long getShadowDenials();

    long getWrongDenials();

    long getAudits();

    long getFalsePositives();

    double getExpectedFalsePositiveRate();

    double getObservedFalsePositiveRate();

    long getRebuilds();

    long getFailedRebuilds();

    long getLastRebuildMillis();

    @Nullable
    String getLastFailure();

    int getOpenWrites();

    long getOldestOpenWriteMillis();

    /** -1 without a feed. */
    long getFeedLagMillis();

    /** The name of its {@link GuardMode}. */
    String getMode();

    /** Takes the name in upper or lower case. */
    void setMode(String mode);

    /** Asks for a rebuild, and does not wait for it. Throws if the guard is off or suspended. */
    void rebuild();

    void suspend();

    void resume();

    /** For {@code Long}, {@code Integer}, {@code String} and {@code UUID} keys. */
    String explain(String key);
}
