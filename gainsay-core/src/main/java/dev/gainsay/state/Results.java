package dev.gainsay.state;

import dev.gainsay.Gen;
import dev.gainsay.Gens;

/**
 * What earlier commands of a sequence returned, such as handles or generated keys, for later commands to use. The system
 * gets back what the system returned, and the model what the model returned, so the two need not be equal.
 */
public final class Results<T> {
    private final String name;
    private final Gen<T> any = Gens.from(source -> {
        throw new IllegalStateException(
                "These results cannot be drawn: keep some with into, and give any() to a command as it is.");
    });

    /** The {@code name} is what a printed sequence calls them: {@code "file"} gives {@code file1}, {@code file2}. */
    public Results(String name) {
        this.name = name;
    }

    /** One of the results so far, to be a command's argument. The command waits until there is one. */
    public Gen<T> any() {
        return any;
    }

    String name() {
        return name;
    }
}
