package io.github.cuckooguard.postgres.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A running {@link Instance}, seen from outside. Telling it something never blocks, even while it is stopped. */
final class Jvm implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final File LOG = new File("target/chaos-instances.log");

    private final Process process;
    private final BlockingQueue<String> commands = new LinkedBlockingQueue<>();
    private final BlockingQueue<Boolean> answers = new LinkedBlockingQueue<>();
    private final Thread sender = new Thread(this::send);
    private final Thread listener = new Thread(this::listen);
    private final Tally tally;

    Jvm(String jdbcUrl, Tally tally) throws IOException {
        this.tally = tally;
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Instance.class.getName(),
                        jdbcUrl)
                .redirectError(Redirect.appendTo(LOG))
                .start();
        sender.start();
        listener.start();
    }

    void tell(String command) {
        commands.add(command);
    }

    /** Asks until the answer is yes. */
    void await(String question) throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            tell(question);
            Boolean answer = answers.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            assertThat(answer)
                    .as("a yes to '%s' in time; see %s", question, LOG)
                    .isNotNull();
            if (answer) {
                return;
            }
            Thread.sleep(20);
        }
    }

    void signal(String name) throws IOException, InterruptedException {
        Process kill = new ProcessBuilder("sh", "-c", "kill -s " + name + " " + process.pid()).start();
        assertThat(kill.waitFor()).isZero();
    }

    private void send() {
        try (Writer out = process.outputWriter(UTF_8)) {
            while (true) {
                out.write(commands.take() + "\n");
                if (commands.isEmpty()) {
                    out.flush();
                }
            }
        } catch (IOException | InterruptedException ended) {
            // A process that ended too soon shows as a missing answer.
        }
    }

    private void listen() {
        try (BufferedReader in = process.inputReader(UTF_8)) {
            for (String line; (line = in.readLine()) != null; ) {
                String[] words = line.split(" ", -1);
                switch (words[0]) {
                    case "answer" -> answers.add(Boolean.parseBoolean(words[1]));
                    case "checked" -> tally.checked(words[1], Long.parseLong(words[2]), Boolean.parseBoolean(words[3]));
                    case "fault" -> tally.fault(line);
                    default -> System.out.println(line);
                }
            }
        } catch (IOException ended) {
            // As above.
        }
    }

    /** {@code kill -9}. */
    @Override
    public void close() throws InterruptedException {
        // The handle leaves the pipes open, so that the last lines are still read.
        process.toHandle().destroyForcibly();
        process.waitFor();
        sender.interrupt();
        listener.join();
    }
}
