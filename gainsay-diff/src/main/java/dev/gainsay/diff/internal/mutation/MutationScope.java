package dev.gainsay.diff.internal.mutation;

import dev.gainsay.agent.internal.cover.Grade;
import dev.gainsay.diff.internal.SideBuild;
import dev.gainsay.diff.internal.select.Filter;
import dev.gainsay.diff.internal.suite.TestSuite;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What to mutate, and what to run against it.
 *
 * @param base the revision since which lines must have changed, or empty
 * @param tests admits the tests to use, by class and method
 * @param identity changes whenever any of the project's files does
 * @param claims by test method, the grade above incomplete that it would give to the blocks that it reaches
 * @param testSources gives the digest of a test's source file, by the test's name, or empty
 */
public record MutationScope(
        List<ModuleCode> modules,
        List<TestSuite> suites,
        Filter tests,
        String base,
        String identity,
        SortedMap<String, Grade> claims,
        UnaryOperator<String> testSources) {
    /**
     * The code of one module.
     *
     * @param sources finds a file by its path below a source root, and gives null for one that was generated
     */
    public record ModuleCode(SideBuild build, Function<String, @Nullable SourceText> sources) {}

    /**
     * One source file.
     *
     * @param path as it is shown to the user
     * @param wanted whether a line, counted from 1, is to be mutated
     */
    public record SourceText(String path, List<String> lines, IntPredicate wanted) {}
}
