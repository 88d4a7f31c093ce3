package io.github.cuckooguard.demo.scenarios;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Prints the scenes, and writes their pictures if asked to. */
@Command(
        name = "scenarios",
        description = "Steps the real filter through its operations on a tiny table, and draws each step.")
@SuppressWarnings("NullAway.Init") // picocli sets the spec
public final class ScenariosCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(names = "--svg", paramLabel = "FOLDER", description = "Also write a picture of each scene there.")
    private @Nullable Path folder;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Override
    public Integer call() throws IOException {
        List<Scene> scenes = Scenes.all();
        if (folder != null) {
            writePictures(scenes, folder);
        }
        PrintWriter out = spec.commandLine().getOut();
        out.print(TextDrawing.LEGEND);
        for (int i = 0; i < scenes.size(); i++) {
            out.print(TextDrawing.of(i + 1, scenes.get(i)));
        }
        if (folder != null) {
            out.println("\nWrote " + scenes.size() + " pictures to " + folder + ".");
        }
        out.flush();
        return 0;
    }

    private static void writePictures(List<Scene> scenes, Path folder) throws IOException {
        try {
            Files.createDirectories(folder);
            for (Scene scene : scenes) {
                Files.writeString(folder.resolve(scene.name() + ".svg"), SvgDrawing.of(scene));
            }
        } catch (IOException e) {
            throw new IOException("--svg " + folder + " is not a folder that can be written to. Name another.", e);
        }
    }
}
