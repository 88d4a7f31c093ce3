package io.github.cuckooguard;

import io.github.cuckooguard.Keys.Kept;
import io.github.cuckooguard.internal.DigestLog;
import io.github.cuckooguard.internal.DigestLog.Chunk;
import io.github.cuckooguard.internal.Generation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Every change to what the guard knows, each made in one step under this object's lock.
 *
 * <p>A key that exists is never denied, because the serving generation always holds every key that exists or may yet
 * commit:
 *
 * <ul>
 *   <li>A <b>write</b> adds its key before the source is touched, and stays unsettled until its transaction is over.
 *   <li>A <b>new generation</b> gets the keys that were settled when its build began from the scan, those that were
 *       unsettled from a snapshot, and all later ones from a journal, whose rest is added in the same step as the swap.
 *   <li>A key is <b>removed</b> only if it had no unsettled write when a watch on it began, the source then said that it
 *       is absent, and the watch has seen no write since.
 *   <li>When any of this cannot be kept up, the generations are <b>discarded</b> and lookups admit everything.
 * </ul>
 *
 * <p>No code of the user's runs under the lock, other than a key's {@code equals}.
 */
final class Ledger {
    /** The generation being built, as writers see it. Its table is private to the rebuilding thread until the swap. */
    record Building(List<Chunk> carried, DigestLog journal) {}

    /** The serving generation's number, and when it was put in use. */
    record Serving(Generation generation, long number, long since) {}

    private static final GuardStatus FULL =
            new GuardStatus(GuardState.FULL, "Writes outgrew the table. It denies again after a rebuild.");
    private static final GuardStatus UNKNOWN_KEY = new GuardStatus(
            GuardState.UNKNOWN_KEY,
            "A key was written that its KeyType cannot describe: one of another class, or one that a normaliser"
                    + " refused. It rebuilds once that write has settled.");

    private static final GuardStatus LOST_KEY = new GuardStatus(
            GuardState.UNKNOWN_KEY,
            "A write from beginGeneratedWrite() was closed with no key, so it may have stored a row that only a scan"
                    + " can find. It rebuilds once that write has settled. Call rolledBack() for an insert that is known"
                    + " to have failed.");
    private static final GuardStatus HALF_CHANGED = new GuardStatus(
            GuardState.FULL,
            "The heap ran out, or a key's equals threw, while the table was changed. It denies again after a rebuild.");

    private final Gate gate = new Gate();
    private final Settings settings;
    private final Background clock;
    private final Unsettled unsettled;
    private final List<Watch> watches = new ArrayList<>();
    private @Nullable Serving serving;
    private @Nullable Building building;
    private GuardStatus whyNotServing =
            new GuardStatus(GuardState.STARTING, "The first scan of the source is not complete.");
    private int holds;
    private int generating;
    private long scanNotBefore;
    private long generations;
    // While nothing serves: the keys of the last generation, and the writes since.
    private long keysUnserved;

    Ledger(Settings settings, Background clock) {
        this.settings = settings;
        this.clock = clock;
        this.unsettled = new Unsettled(settings, clock.nanoTime());
        this.scanNotBefore = clock.nanoTime() + settings.settlingTime();
    }

    Gate gate() {
        return gate;
    }

    // Writes

    synchronized void begin(KeyWrite<?> write, long digest, @Nullable Object exact) {
        unsettled.open(write);
        unsettled.declare(write, digest, exact);
        add(digest, exact);
    }

    synchronized void beginEmpty(KeyWrite<?> write, boolean generatesKey) {
        unsettled.open(write);
        if (generatesKey) {
            write.generating = true;
            generating++;
            publish();
        }
    }

    synchronized void declare(KeyWrite<?> write, long digest, @Nullable Object exact) {
        // First, since the row may be there already and remembering its key can run out of memory.
        add(digest, exact);
        unsettled.declare(write, digest, exact);
    }

    synchronized void end(KeyWrite<?> write, boolean transactionEnded) {
        if (write.open) {
            if (write.generating && !transactionEnded && write.size() == 0) {
                // An insert that threw, or whose id could not be read, may have committed all the same.
                unsettled.declare(write, KeyType.UNKNOWN, null);
                discard(LOST_KEY);
            }
            unsettled.end(write, transactionEnded);
            if (write.generating) {
                generating--;
                publish();
            }
        }
    }

    synchronized void addFromFeed(long digest, @Nullable Object exact, boolean maybeNotVisible) {
        if (maybeNotVisible) {
            unsettled.startGrace(digest);
        }
        add(digest, exact);
    }

    private void add(long digest, @Nullable Object exact) {
        if (digest == KeyType.UNKNOWN) {
            discard(UNKNOWN_KEY);
            return;
        }
        for (int i = 0; i < watches.size(); i++) {
            watches.get(i).noteWrite(digest);
        }
        if (building != null && !building.journal().add(digest)) {
            building = null;
        }
        if (serving == null) {
            keysUnserved++;
            return;
        }
        try {
            if (!serving.generation().add(digest, exact)) {
                stopServing(FULL);
            }
        } catch (RuntimeException | Error e) {
            stopServing(HALF_CHANGED);
        }
    }

    // Standing aside

    /** Drops both generations, and every answer that the source has yet to give. */
    synchronized void discard(GuardStatus why) {
        stopServing(why);
        building = null;
        watches.forEach(Watch::noteWriteOfEveryKey);
    }

    /** Discards, and lets no build begin until {@link #release}. */
    synchronized void hold(GuardStatus why) {
        holds++;
        discard(why);
    }

    /** Ends one hold. Commits that went unheard during it have {@code settling} nanoseconds to become visible. */
    synchronized void release(long settling) {
        holds--;
        long settled = clock.nanoTime() + settling;
        scanNotBefore = settled - scanNotBefore > 0 ? settled : scanNotBefore;
    }

    /** Lets go of the recent writes, and logs no more. Call it only under a hold that is never released. */
    synchronized void close() {
        unsettled.close();
    }

    /** Replaces the reason why nothing serves, if nothing does. */
    synchronized void restate(GuardStatus why) {
        whyNotServing = why;
    }

    private void stopServing(GuardStatus why) {
        keysUnserved = expectedKeys();
        serving = null;
        whyNotServing = why;
        publish();
    }

    private void publish() {
        gate.generation = serving == null || generating > 0 ? null : serving.generation();
    }

    // Rebuilds

    /** Whether a scan that began now could be trusted. */
    synchronized boolean canBuild() {
        long now = clock.nanoTime();
        unsettled.advance(now);
        return holds == 0 && now - scanNotBefore >= 0 && !unsettled.isBlind();
    }

    /** Null unless {@link #canBuild}. The scan must start after this returns. */
    synchronized @Nullable Building beginBuild() {
        if (!canBuild()) {
            return null;
        }
        building = new Building(
                unsettled.snapshot(), new DigestLog(settings.limits().loggedWrites()));
        return building;
    }

    @SuppressWarnings("ReferenceEquality")
    synchronized boolean isBuilding(Building build) {
        return building == build;
    }

    /** The writes since the last call, which the caller must add to the new generation. */
    synchronized List<Chunk> drain(Building build) {
        return build.journal().drain();
    }

    /** Puts a completely scanned generation in use, unless it was discarded or its last writes do not fit. */
    synchronized boolean swap(Building build, Generation next) {
        if (!isBuilding(build)) {
            return false;
        }
        building = null;
        for (Chunk chunk : build.journal().drain()) {
            for (long digest : chunk.digests()) {
                if (!next.add(digest, null)) {
                    return false;
                }
            }
        }
        serving = new Serving(next, ++generations, clock.nanoTime());
        publish();
        return true;
    }

    synchronized void abandon(Building build) {
        if (isBuilding(build)) {
            building = null;
        }
    }

    /** A guess at how many keys a scan would find. */
    synchronized long expectedKeys() {
        return serving == null ? keysUnserved : serving.generation().keys();
    }

    // Questions to the source

    /**
     * Starts a watch, and returns the writes that were unsettled at that moment. Null, and no watch, if nothing serves
     * or those writes are not all known.
     */
    synchronized @Nullable List<Chunk> watchUnsettled(Watch watch) {
        unsettled.advance(clock.nanoTime());
        if (serving == null || unsettled.isBlind()) {
            return null;
        }
        watches.add(watch);
        return unsettled.snapshot();
    }

    synchronized void watch(Watch watch) {
        watches.add(watch);
    }

    synchronized void unwatch(Watch watch) {
        watches.remove(watch);
    }

    /** Denies a key that the source called absent during the watch. Null if a write has made that answer stale. */
    synchronized Generation.@Nullable Removal removeAbsent(Watch watch, Kept<?> key) {
        if (serving == null || watch.wasWritten(key.digest())) {
            return null;
        }
        try {
            return serving.generation().removeAbsent(key.digest(), key.exact());
        } catch (RuntimeException | Error e) {
            // A change that stops halfway leaves the seqlock inside out, and readers would trust it during a move.
            stopServing(HALF_CHANGED);
            return null;
        }
    }

    /** Whether a generation that denied the key when the watch began has been in use since, with no write of it. */
    synchronized boolean deniedThroughout(Watch watch, Generation generation, Kept<?> key) {
        return gate.generation == generation && !watch.wasWritten(key.digest());
    }

    // Reports

    /** Null if a generation serves. */
    synchronized @Nullable GuardStatus whyNotServing() {
        return serving == null ? whyNotServing : null;
    }

    synchronized boolean isServing() {
        return serving != null;
    }

    synchronized boolean isRebuilding() {
        return building != null;
    }

    /** Reads one consistent state. The reader must be quick and keep nothing that changes. */
    synchronized <T> T read(Function<State, T> reader) {
        return reader.apply(new State(serving, whyNotServing, generating > 0, unsettled));
    }

    record State(@Nullable Serving serving, GuardStatus whyNotServing, boolean generating, Unsettled unsettled) {}
}
