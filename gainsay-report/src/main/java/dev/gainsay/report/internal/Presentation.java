package dev.gainsay.report.internal;

import dev.gainsay.report.internal.coverage.Coverage;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a report needs to know of where it goes.
 *
 * @param colour whether it may use ANSI colours
 * @param name the name of its file without the extension, if it goes to one
 * @param locate gives the path to show for a file below a source root
 * @param coverage that of the run, for the page
 * @param demandsProofs whether a method without a proof fails the run
 */
public record Presentation(
        boolean colour, @Nullable String name, UnaryOperator<String> locate, Coverage coverage, boolean demandsProofs) {
    public Presentation(boolean colour, @Nullable String name, UnaryOperator<String> locate) {
        this(colour, name, locate, Coverage.NONE, false);
    }
}
