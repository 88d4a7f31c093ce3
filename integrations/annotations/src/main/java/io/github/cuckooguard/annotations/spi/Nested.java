package io.github.cuckooguard.annotations.spi;

import org.jspecify.annotations.Nullable;

/** Two annotations on one method, one around the other. */
final class Nested extends GuardedMethod {
    private final GuardedMethod outer;
    private final GuardedMethod inner;

    Nested(GuardedMethod outer, GuardedMethod inner) {
        this.outer = outer;
        this.inner = inner;
    }

    @Override
    public @Nullable Object invoke(Invocation call) throws Throwable {
        return outer.invoke(new Invocation() {
            @Override
            public @Nullable Object argument(int index) {
                return call.argument(index);
            }

            @Override
            public void setArgument(int index, Object value) {
                call.setArgument(index, value);
            }

            @Override
            public @Nullable Object proceed() throws Throwable {
                return inner.invoke(call);
            }
        });
    }
}
