package io.github.cuckooguard.annotations.spi;

import io.github.cuckooguard.GuardMode;
import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.annotations.GuardedLookup;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A lookup of one key. */
final class SingleLookup extends GuardedMethod {
    private final KeyGuard<Object> guard;
    private final int index;
    private final Keys keys;
    private final boolean async;
    private final Transactions transactions;
    private final Absence absence;
    private final @Nullable AbsenceException exception;

    SingleLookup(
            Signature signature,
            GuardedLookup lookup,
            KeyGuard<Object> guard,
            KeyParameter parameter,
            Transactions transactions) {
        if (!lookup.resultProperty().isEmpty()) {
            throw new IllegalArgumentException("resultProperty is for lookups of many keys; remove it");
        }
        this.guard = guard;
        this.index = parameter.index();
        this.keys = parameter.keys();
        this.async = signature.isAsync();
        this.transactions = transactions;
        this.exception = lookup.orThrow() == Throwable.class
                ? null
                : new AbsenceException(lookup.orThrow(), signature, lookup.value());
        this.absence = new Absence(exception == null ? signature.result().raw() : Object.class);
    }

    @Override
    public @Nullable Object invoke(Invocation call) throws Throwable {
        Object key = keys.one(call.argument(index));
        if (key == null) {
            return call.proceed();
        }
        if (async) {
            return Stages.after(guard.mightExistAsync(key), call, transactions, admitted -> stage(call, key, admitted));
        }
        if (guard.mightExist(key)) {
            return load(call, key);
        }
        if (exception != null) {
            throw exception.create();
        }
        return absence.value();
    }

    // Stages.proceed would do the same, at the price of an allocation on every lookup.
    private @Nullable Object load(Invocation call, Object key) throws Throwable {
        Object result;
        try {
            result = call.proceed();
        } catch (Throwable failure) {
            record(key, null, failure);
            throw failure;
        }
        record(key, result, null);
        return result;
    }

    private @Nullable Object stage(Invocation call, Object key, boolean admitted) throws Throwable {
        if (admitted) {
            return Stages.observe(call.proceed(), (result, failure) -> record(key, result, failure));
        }
        return exception != null
                ? CompletableFuture.failedFuture(exception.create())
                : CompletableFuture.completedFuture(absence.value());
    }

    private void record(Object key, @Nullable Object result, @Nullable Throwable failure) {
        if (failure != null) {
            if (exception != null && exception.matches(failure)) {
                guard.recordLoad(key, false);
            }
        } else if (absence.canTell()) {
            boolean found = exception != null || !absence.matches(result);
            // Only shadow mode loads a key that the table denies, so only there is a find worth a second probe.
            if (!found || guard.mode() == GuardMode.SHADOW) {
                guard.recordLoad(key, found);
            }
        }
    }
}
