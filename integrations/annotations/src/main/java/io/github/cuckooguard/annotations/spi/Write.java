package io.github.cuckooguard.annotations.spi;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.KeyWrite;
import io.github.cuckooguard.annotations.GuardedWrite;
import io.github.cuckooguard.annotations.spi.Transactions.Outcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A write: keys that are known are declared before the call, generated ones before its caller sees them. */
final class Write extends GuardedMethod {
    private final KeyGuard<Object> guard;
    private final @Nullable KeyParameter parameter;
    private final @Nullable Keys resultKeys;
    private final boolean entities;
    private final boolean async;
    private final Transactions transactions;

    Write(Signature signature, GuardedWrite write, KeyGuard<Object> guard, Transactions transactions) {
        this.guard = guard;
        this.async = signature.isAsync();
        this.transactions = transactions;
        this.entities = !write.property().isEmpty();
        Class<?> keyClass = guard.keyType().keyClass();
        if (write.fromResult()) {
            this.parameter = null;
            this.resultKeys = Keys.in(signature.result(), write.property(), keyClass);
        } else {
            this.parameter = KeyParameter.of(signature, write.value(), guard, write.property());
            // A merge returns a copy of its entity, and only the copy has the generated id.
            Keys copies = entities ? Keys.ifIn(signature.result(), write.property(), keyClass) : null;
            this.resultKeys =
                    copies != null && copies.elementClass() == parameter.keys().elementClass() ? copies : null;
        }
    }

    @Override
    public @Nullable Object invoke(Invocation call) throws Throwable {
        List<@Nullable Object> elements = parameter == null ? List.of() : parameter.elementsIn(call);
        List<Object> known = parameter == null ? List.of() : parameter.keys().keysOf(elements);
        boolean generated = parameter == null || lacksIds(parameter.keys(), elements) || isLeftOut(parameter, call);
        Completion completion = new Completion(transactions, async);
        KeyWrite<Object> write = guard.beginWriteAll(known);
        // Without a transaction the row is visible before its id is known.
        KeyWrite<Object> cover = generated && !completion.inTransaction() ? guard.beginGeneratedWrite() : null;
        return Stages.proceed(call, async, (result, failure) -> {
            boolean allKnown;
            try {
                allKnown = learnIds(write, known, elements, result, failure == null) || !generated;
            } catch (RuntimeException unreadable) {
                // A lazy collection may refuse to be read. That must neither fail the call nor leave the write open.
                allKnown = !generated;
            }
            if (!allKnown) {
                KeyWrite<Object> lost = cover != null ? cover : guard.beginGeneratedWrite();
                // Closed with no key, it makes the guard scan for the row that may have been stored.
                completion.callEnded(
                        outcome -> (outcome == Outcome.COMMITTED ? Outcome.UNKNOWN : outcome).settle(lost));
            } else if (cover != null) {
                cover.committed();
            }
            completion.callEnded(outcome -> outcome.settle(write));
        });
    }

    /** A key that is null or an empty optional leaves the choice of one to the method or the database. */
    private boolean isLeftOut(KeyParameter given, Invocation call) {
        return !entities && !given.keys().isMany() && given.keys().one(call.argument(given.index())) == null;
    }

    /** Declares the ids that the call gave out, and says whether every new row's id is now known. */
    private boolean learnIds(
            KeyWrite<Object> write,
            List<Object> known,
            List<@Nullable Object> elements,
            @Nullable Object result,
            boolean succeeded) {
        boolean learned = false;
        if (parameter != null && entities) {
            declare(write, known, parameter.keys().keysOf(elements));
            learned = !lacksIds(parameter.keys(), elements);
        }
        if (resultKeys != null && succeeded && resultKeys.canReread(result)) {
            List<@Nullable Object> rows = resultKeys.elements(result);
            declare(write, known, resultKeys.keysOf(rows));
            learned |= rows.size() >= elements.size() && !lacksIds(resultKeys, rows);
        }
        return learned;
    }

    private static void declare(KeyWrite<Object> write, List<Object> known, List<Object> keys) {
        if (!keys.equals(known)) {
            keys.forEach(write::declare);
        }
    }

    private boolean lacksIds(Keys keys, List<@Nullable Object> elements) {
        for (Object element : elements) {
            Object key = keys.keyOf(element);
            if (entities && element != null && (key == null || (key instanceof Number id && id.longValue() == 0))) {
                return true;
            }
        }
        return false;
    }
}
