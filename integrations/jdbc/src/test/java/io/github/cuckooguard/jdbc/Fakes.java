package io.github.cuckooguard.jdbc;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.Statement;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;

/** Data sources that hand out real connections in awkward ways. */
final class Fakes {
    private interface Inspector {
        void see(Statement statement) throws Exception;
    }

    private Fakes() {}

    static DataSource dataSource(Callable<Connection> connect) {
        return proxy(DataSource.class, (self, method, arguments) -> switch (method.getName()) {
            case "getConnection" -> connect.call();
            case "hashCode" -> System.identityHashCode(self);
            case "equals" -> self == arguments[0];
            default -> throw new UnsupportedOperationException(method.getName());
        });
    }

    /** A pool of one that resets nothing between borrowers. */
    static DataSource carelessPool(Connection connection) {
        return dataSource(() -> {
            var closed = new AtomicBoolean();
            return proxy(Connection.class, (self, method, arguments) -> switch (method.getName()) {
                case "close" -> closed.getAndSet(true);
                case "isClosed" -> closed.get();
                default -> call(connection, method, arguments);
            });
        });
    }

    /** Gives everyone the same connection and never closes it, like Spring's SingleConnectionDataSource. */
    static DataSource sharing(Connection connection) {
        Connection shared = proxy(
                Connection.class,
                (self, method, arguments) ->
                        method.getName().equals("close") ? null : call(connection, method, arguments));
        return dataSource(() -> shared);
    }

    static DataSource limitingRows(DataSource real, int rows) {
        return inspecting(real, statement -> statement.setMaxRows(rows));
    }

    static DataSource countingStatements(DataSource real, AtomicInteger count) {
        return inspecting(real, statement -> count.incrementAndGet());
    }

    private static DataSource inspecting(DataSource real, Inspector inspector) {
        return dataSource(() -> {
            Connection connection = real.getConnection();
            return proxy(Connection.class, (self, method, arguments) -> {
                Object result = call(connection, method, arguments);
                if (result instanceof Statement statement) {
                    inspector.see(statement);
                }
                return result;
            });
        });
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(Fakes.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private static Object call(Object target, Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
