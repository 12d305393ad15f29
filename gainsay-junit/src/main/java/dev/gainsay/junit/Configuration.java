package dev.gainsay.junit;

import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.Durations;
import dev.gainsay.internal.search.Settings;
import dev.gainsay.internal.store.DataFolder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A property's settings: what its annotation says, and otherwise what the run's configuration parameters do. */
record Configuration(Property property, ExtensionContext context) {
    Settings settings() {
        Settings settings = new Settings();
        apply(
                "tries",
                property.tries() == -1 ? "" : Integer.toString(property.tries()),
                text -> settings.tries(Integer.parseInt(text)));
        apply(
                "seed",
                property.seed() == Long.MIN_VALUE ? "" : Long.toString(property.seed()),
                text -> settings.seed = Long.parseLong(text));
        apply("budget", property.budget(), text -> settings.budget(Durations.parse(text)));
        apply("certainty", "", text -> settings.certainty(Double.parseDouble(text)));
        apply("timeout", property.timeout(), text -> {
            settings.timeout(Durations.parse(text));
            settings.ownThread = true;
        });
        settings.checkCoverage = property.checkCoverage();
        settings.guided = property.guided();
        settings.mustProve = property.mustProve();
        settings.labelExamples = property.labelExamples();
        settings.complete = property.complete();
        return settings;
    }

    /** Whether only the stored failures are to be run, once each, as for a debugger. */
    boolean replays() {
        String text = parameter("replay").orElse("false");
        if (!text.equals("true") && !text.equals("false")) {
            throw new BadInput("gainsay.replay is '" + text + "': give true or false.");
        }
        return text.equals("true");
    }

    /** Empty if nothing is to be stored. */
    Optional<DataFolder> store() {
        String folder = parameter("store").orElse(DataFolder.NAME);
        try {
            return folder.equals("off") ? Optional.empty() : Optional.of(new DataFolder(Path.of(folder)));
        } catch (InvalidPathException e) {
            throw new BadInput("gainsay.store is no path: give a folder, or off. " + e.getMessage());
        }
    }

    private void apply(String name, String declared, Consumer<String> setter) {
        String text = declared.isEmpty() ? parameter(name).orElse(null) : declared;
        String source = declared.isEmpty() ? "gainsay." + name : "@Property(" + name + ")";
        try {
            if (text != null) {
                setter.accept(text);
            }
        } catch (NumberFormatException e) {
            throw new BadInput(source + " is '" + text + "': give a number that is in range, in digits alone.");
        } catch (IllegalArgumentException e) {
            throw new BadInput(source + ": " + e.getMessage());
        }
    }

    private Optional<String> parameter(String name) {
        return context.getConfigurationParameter("gainsay." + name)
                .map(String::strip)
                .filter(text -> !text.isEmpty());
    }
}
