package io.github.cuckooguard.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A server's temporary folder, loopback port and process. Database servers refuse to run as root, so root runs them as
 * {@code nobody}.
 */
final class ServerProcess implements AutoCloseable {
    static final String HOST = "127.0.0.1";

    private static final boolean ROOT = "root".equals(System.getProperty("user.name"));
    private static final int NOBODY = 65534;
    private static final long PATIENCE_SECONDS = 120;

    // The server is sent the signal named on its standard input, or $0 when that pipe closes. So it stops even if the
    // JVM is killed.
    private static final String WATCHDOG =
            "exec 3<&0; (read -r signal <&3; kill -s \"${signal:-$0}\" $$) & exec \"$@\" </dev/null 3<&-";

    private final Path folder;
    private final int port;
    private final String stopSignal;
    private @Nullable Process process;

    /** {@code stopSignal}, such as TERM, must end the server without waiting for its clients. */
    ServerProcess(String name, String stopSignal) {
        this.stopSignal = stopSignal;
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = socket.getLocalPort();
            folder = Files.createTempDirectory("cuckoo-guard-" + name + "-");
            if (ROOT) {
                Files.setAttribute(folder, "unix:uid", NOBODY);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    Path folder() {
        return folder;
    }

    int port() {
        return port;
    }

    /** Runs a command to its end as the server's user, and returns its output. */
    String run(List<String> command) {
        try {
            Process tool = builder(command).start();
            tool.getOutputStream().close();
            String output = new String(tool.getInputStream().readAllBytes(), UTF_8);
            if (tool.onExit().join().exitValue() != 0) {
                throw new IllegalStateException(command + " failed:\n" + output);
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts the server, which must stay in the foreground, and waits until {@code connect} succeeds. */
    synchronized void start(List<String> command, Callable<? extends AutoCloseable> connect) {
        var watched = new ArrayList<>(List.of("sh", "-c", WATCHDOG, stopSignal));
        watched.addAll(command);
        Path log = folder.resolve("server.log");
        try {
            Process started = builder(watched).redirectOutput(log.toFile()).start();
            process = started;
            long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
            while (true) {
                try {
                    connect.call().close();
                    return;
                } catch (Exception notYet) {
                    if (started.waitFor(25, TimeUnit.MILLISECONDS) || System.nanoTime() - deadline > 0) {
                        throw new IllegalStateException(command + " did not start:\n" + Files.readString(log), notYet);
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** Sends the signal and waits for the server to end. Its files stay. */
    synchronized void stop(String signal) {
        Process running = process;
        process = null;
        if (running == null || !running.isAlive()) {
            return;
        }
        try (OutputStream watchdog = running.getOutputStream()) {
            watchdog.write((signal + "\n").getBytes(UTF_8));
        } catch (IOException e) {
            running.destroyForcibly();
        }
        running.onExit()
                .completeOnTimeout(running, PATIENCE_SECONDS, TimeUnit.SECONDS)
                .join()
                .destroyForcibly();
    }

    /** Stops the server and deletes its folder. */
    @Override
    public synchronized void close() {
        stop(stopSignal);
        if (!Files.exists(folder)) {
            return;
        }
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private ProcessBuilder builder(List<String> command) {
        var line = new ArrayList<String>();
        if (ROOT) {
            line.addAll(List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
        }
        line.addAll(command);
        var builder = new ProcessBuilder(line).directory(folder.toFile()).redirectErrorStream(true);
        // Variables such as PGHOST would point the tools at the developer's own server.
        builder.environment().keySet().retainAll(List.of("PATH", "LD_LIBRARY_PATH"));
        builder.environment().put("HOME", folder.toString());
        builder.environment().put("LC_ALL", "C");
        return builder;
    }
}
