package io.github.cuckooguard;

/**
 * Why a key is admitted or denied. It does not hold the key, so it is safe to log.
 *
 * @param admitted what a lookup would answer, as of the feed's last catch-up if there is a feed
 * @param finding what the table says of the key, whether or not the guard acts on it
 * @param status the guard's status
 * @param generation the table's number, or 0 if no table was consulted
 * @param fingerprint the key's fingerprint in that table, or 0
 * @param firstBucket one of the key's buckets, or -1
 * @param secondBucket the other, or -1
 */
public record Explanation(
        boolean admitted,
        Finding finding,
        GuardStatus status,
        long generation,
        long fingerprint,
        int firstBucket,
        int secondBucket) {

    /** What the table says of a key. */
    public enum Finding {
        IN_TABLE("one of its buckets holds its fingerprint"),
        IN_OVERFLOW("the overflow set holds it"),
        NOWHERE("neither its buckets nor the overflow set hold it"),
        CONFIRMED_ABSENT("the source confirmed that it is absent"),
        UNKNOWN_KEY("the key type cannot describe it"),
        NO_TABLE("there is no table");

        private final String words;

        Finding(String words) {
            this.words = words;
        }
    }

    @Override
    public String toString() {
        String text = (admitted ? "Admitted: " : "Denied: ") + finding.words;
        if (generation != 0) {
            text += " (generation " + generation + ", fingerprint 0x" + Long.toHexString(fingerprint) + ", buckets "
                    + firstBucket + " and " + secondBucket + ")";
        }
        return text + (status.state() == GuardState.DENYING ? "." : ". The guard is " + status);
    }
}
