package io.github.cuckooguard.annotations.spi;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.concurrent.CompletionException;

/** The exception by which a lookup says "absent". */
final class AbsenceException {
    private final Class<? extends Throwable> type;
    private final Constructor<?> constructor;
    private final Object[] arguments;

    AbsenceException(Class<? extends Throwable> type, Signature signature, String guardName) {
        this.type = type;
        this.constructor = Arrays.stream(type.getDeclaredConstructors())
                .filter(each -> each.getParameterCount() == 0
                        || Arrays.equals(each.getParameterTypes(), new Class<?>[] {String.class}))
                .filter(each -> !Modifier.isAbstract(type.getModifiers()) && each.trySetAccessible())
                .max(Comparator.comparingInt(Constructor::getParameterCount))
                .orElseThrow(() -> new IllegalArgumentException("orThrow = " + type.getName()
                        + " must be a concrete class with a constructor that takes a message or nothing"));
        this.arguments =
                constructor.getParameterCount() == 0 ? new Object[0] : new Object[] {"No such key in " + guardName};
        if (!signature.isAsync()
                && !Absence.isAny(type, RuntimeException.class, Error.class)
                && !Absence.isAny(type, signature.method().getExceptionTypes())) {
            throw new IllegalArgumentException(
                    "orThrow = " + type.getName() + " is a checked exception; add it to the method's throws clause");
        }
    }

    Throwable create() {
        try {
            return type.cast(constructor.newInstance(arguments));
        } catch (InvocationTargetException e) {
            return e.getTargetException();
        } catch (ReflectiveOperationException e) {
            return new IllegalStateException("Cannot create " + type.getName(), e);
        }
    }

    boolean matches(Throwable failure) {
        return type.isInstance(failure instanceof CompletionException ? failure.getCause() : failure);
    }
}
