package io.github.cuckooguard.cdi.internal;

import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.util.concurrent.Executor;
import org.eclipse.microprofile.context.ThreadContext;
import org.jspecify.annotations.Nullable;

/** Carries a caller's contexts with MicroProfile Context Propagation, where the container has a bean for it. */
@Dependent
public class MicroProfileContext implements Contexts.Propagation {
    private final Instance<ThreadContext> bean;
    private volatile @Nullable ThreadContext context;

    @Inject
    MicroProfileContext(Instance<ThreadContext> bean) {
        this.bean = bean;
    }

    @Override
    public @Nullable Executor capture() {
        ThreadContext known = context;
        if (known == null && bean.isResolvable()) {
            known = bean.get();
            context = known;
        }
        return known == null ? null : known.currentContextExecutor();
    }
}
