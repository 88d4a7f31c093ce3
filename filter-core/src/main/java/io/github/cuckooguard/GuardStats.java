package io.github.cuckooguard;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot of a guard. Counters run from its start; figures of the table are 0 while there is none.
 *
 * @param status the state and its reason
 * @param generation the number of the table in use, from 1
 * @param generationAge the time since that table was put in use
 * @param keys the keys in the table and its overflow set, deleted ones that still hold a slot included
 * @param load the share of the table's slots that are in use
 * @param overflowKeys the keys that found no room in the table
 * @param confirmedAbsentKeys the keys that match a fingerprint and are denied all the same
 * @param fingerprintBits the width of a fingerprint
 * @param bytes the table, its exact sets and the log of recent writes; not key objects or a table being built
 * @param expectedFalsePositiveRate the share of absent keys that the table should admit at its load
 * @param denials lookups answered "absent"
 * @param shadowDenials lookups that shadow mode admitted and would have denied: the loads that denying would save
 * @param falsePositives loads of an admitted key that found nothing, as told to {@link KeyGuard#recordLoad}
 * @param wrongDenials times that the audit or a loader found a key that the guard denies or would deny
 * @param audits denied keys that the audit checked against the source
 * @param rebuilds rebuilds that put a new table in use
 * @param failedRebuilds rebuilds that failed
 * @param lastRebuildTime how long the last good rebuild took
 * @param lastFailure why the last failed rebuild failed, even if one has worked since; null if none has failed
 * @param feedLag the time since the feed's last complete catch-up began; null without a feed
 * @param openWrites writes that have begun and are not closed
 * @param oldestOpenWrite the age of the oldest of them, to a tenth of a second
 */
public record GuardStats(
        GuardStatus status,
        long generation,
        Duration generationAge,
        long keys,
        double load,
        int overflowKeys,
        int confirmedAbsentKeys,
        int fingerprintBits,
        long bytes,
        double expectedFalsePositiveRate,
        long denials,
        long shadowDenials,
        long falsePositives,
        long wrongDenials,
        long audits,
        long rebuilds,
        long failedRebuilds,
        Duration lastRebuildTime,
        @Nullable String lastFailure,
        @Nullable Duration feedLag,
        int openWrites,
        Duration oldestOpenWrite) {

    /** Of the lookups of absent keys, the share that the table admitted; 0 before the first. */
    public double observedFalsePositiveRate() {
        return falsePositives == 0 ? 0 : (double) falsePositives / (falsePositives + denials + shadowDenials);
    }
}
