package io.github.cuckooguard.annotations.spi;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeyWrite;
import io.github.cuckooguard.annotations.spi.Transactions.Outcome;

/** A write may have stored a row and never told its id. Only a scan can find that row. */
final class LostKeys {
    private LostKeys() {}

    static void recover(KeyGuard<?> guard, KeyWrite<?> cover, Outcome outcome) {
        if (outcome != Outcome.ROLLED_BACK) {
            guard.suspend();
            guard.resume();
        }
        outcome.settle(cover);
    }
}
