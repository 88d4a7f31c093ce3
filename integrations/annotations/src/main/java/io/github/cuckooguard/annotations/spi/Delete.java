package io.github.cuckooguard.annotations.spi;

import io.github.cuckooguard.KeyGuard;
import io.github.cuckooguard.annotations.GuardedDelete;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A delete, hinted once it can be seen: any sooner the source would still have the key. */
final class Delete extends GuardedMethod {
    private final KeyGuard<Object> guard;
    private final KeyParameter parameter;
    private final boolean async;
    private final Transactions transactions;

    Delete(Signature signature, GuardedDelete delete, KeyGuard<Object> guard, Transactions transactions) {
        this.guard = guard;
        this.parameter = KeyParameter.of(signature, delete.value(), guard, delete.property());
        this.async = signature.isAsync();
        this.transactions = transactions;
    }

    @Override
    public @Nullable Object invoke(Invocation call) throws Throwable {
        List<Object> keys = parameter.keys().keysOf(parameter.elementsIn(call));
        Completion completion = new Completion(transactions, async);
        return Stages.proceed(
                call,
                async,
                (result, failure) -> completion.callEnded(outcome -> {
                    if (outcome != Transactions.Outcome.ROLLED_BACK) {
                        keys.forEach(guard::deleted);
                    }
                }));
    }
}
