package dev.gainsay.report.internal;

import dev.gainsay.agent.internal.hook.FileCall;
import dev.gainsay.agent.internal.simulation.FileState;
import dev.gainsay.agent.internal.simulation.Surroundings;
import dev.gainsay.diff.internal.result.Given;
import dev.gainsay.diff.internal.result.ReplayedExample;
import dev.gainsay.internal.expr.Literals;
import dev.gainsay.worker.internal.protocol.Ending;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sets an example's surroundings up in a test, as far as plain Java can. Its files go into a folder of the test's own. */
final class JunitSetUp {
    private static final String FOLDER = "gainsayFolder";
    private static final String FILES = "java.nio.file.Files";
    private static final String SIMULATED_NAME = "(\"" + Surroundings.ARGUMENT_FOLDER + "/";

    private final ReplayedExample example;
    private final Given given;
    private final boolean hasFolder;

    JunitSetUp(ReplayedExample example) {
        this.example = example;
        this.given = example.given();
        this.hasFolder = given.used().contains(Given.Part.FILES) && obstacle().isEmpty();
    }

    /** Why the test must be disabled, or empty. */
    String obstacle() {
        List<Ending> endings = List.of(example.old(), example.next());
        if (endings.stream()
                .anyMatch(ending -> ending.kind() != Ending.Kind.RETURNS && ending.kind() != Ending.Kind.THROWS)) {
            return "Unsafe outside the guard. Old: " + example.old() + ". New: " + example.next() + ".";
        } else if (!given.untestable().isEmpty()) {
            return given.untestable();
        } else if (given.used().contains(Given.Part.FILES) && !movesWithItsFolder()) {
            return "It names files in a way that cannot be moved into a folder of its own.";
        }
        List<String> moving = new ArrayList<>(List.of(Surroundings.WORKING_FOLDER, Surroundings.HOME_FOLDER));
        if (given.used().contains(Given.Part.FILES)) {
            moving.add(Surroundings.ARGUMENT_FOLDER);
        }
        boolean named = endings.stream()
                .anyMatch(ending -> moving.stream().anyMatch((ending.plain() + ending.detail())::contains));
        return named ? "Its result names a simulated folder." : "";
    }

    /** Whether the simulated folder is named by the code, and only where {@link #code} puts the test's in its place. */
    private boolean movesWithItsFolder() {
        return example.newCode().contains(SIMULATED_NAME)
                && Stream.of(
                                Stream.of(example.newCode().replace(SIMULATED_NAME, "")),
                                given.properties().values().stream(),
                                given.files().values().stream().map(FileState::content))
                        .flatMap(texts -> texts)
                        .noneMatch(text -> text.contains(Surroundings.ARGUMENT_FOLDER));
    }

    String testParameter() {
        return hasFolder ? "@org.junit.jupiter.api.io.TempDir " + exampleParameter() : "";
    }

    String exampleParameter() {
        return hasFolder ? "java.nio.file.Path " + FOLDER : "";
    }

    String argument() {
        return hasFolder ? FOLDER : "";
    }

    /** The example's code, below what it is given. */
    String code() {
        String code =
                hasFolder ? example.newCode().replace(SIMULATED_NAME, "(" + FOLDER + " + \"/") : example.newCode();
        return obstacle().isEmpty()
                ? code
                : given.lines().stream().map(line -> line + "\n").collect(Collectors.joining()) + code;
    }

    /** The statements of the test, around the one that checks the example. */
    String around(String check) {
        if (!obstacle().isEmpty()) {
            return check;
        }
        List<String> lines = new ArrayList<>();
        given.unsetEnv()
                .forEach(name -> lines.add("org.junit.jupiter.api.Assumptions.assumeTrue(System.getenv("
                        + Literals.of(name) + ") == null);"));
        given.files().forEach((name, state) -> lines.addAll(making(name, state)));
        if (given.properties().isEmpty() && given.unsetProperties().isEmpty()) {
            lines.add(check);
        } else {
            lines.add("java.util.Properties saved = (java.util.Properties) System.getProperties().clone();");
            given.properties()
                    .forEach((name, value) ->
                            lines.add("System.setProperty(" + Literals.of(name) + ", " + Literals.of(value) + ");"));
            given.unsetProperties().forEach(name -> lines.add("System.clearProperty(" + Literals.of(name) + ");"));
            lines.addAll(List.of("try {", "    " + check, "} finally {", "    System.setProperties(saved);", "}"));
        }
        return String.join("\n", lines);
    }

    /** A file that lies elsewhere was never looked at, or the test would be disabled. */
    private static List<String> making(String name, FileState state) {
        String absolute = FileCall.absolute(name);
        if (!absolute.startsWith(Surroundings.ARGUMENT_FOLDER + "/")) {
            return List.of();
        }
        String inside = absolute.substring(Surroundings.ARGUMENT_FOLDER.length() + 1);
        String path = FOLDER + ".resolve(" + Literals.of(inside) + ")";
        if (state.type() == FileState.Type.FOLDER) {
            return List.of(FILES + ".createDirectories(" + path + ");");
        }
        String text = state.text();
        String write = text != null
                ? "%s.writeString(%s, %s);"
                        .formatted(FILES, path, state.isFilled() ? Given.filling(state) : Literals.of(text))
                : "%s.write(%s, java.util.HexFormat.of().parseHex(\"%s\"));"
                        .formatted(FILES, path, HexFormat.of().formatHex(state.bytes()));
        return inside.contains("/")
                ? List.of(FILES + ".createDirectories(" + path + ".getParent());", write)
                : List.of(write);
    }
}
