package dev.gainsay.report.internal.coverage;

import dev.gainsay.agent.internal.cover.Grade;
import dev.gainsay.agent.internal.cover.ProbeLayout;
import dev.gainsay.diff.internal.result.MutantResult;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The classes of one source file.
 *
 * @param name its path from the project's root if it was found, and else from a source root
 * @param mutants those that {@code mutate} has tried in it as it is now
 * @param changed whether a line has changed, if the user asked
 */
public record SourceFile(
        String name,
        @Nullable Path path,
        List<Reached> classes,
        List<MutantResult> mutants,
        @Nullable IntPredicate changed) {
    /** Those with code that someone wrote, by number. */
    public SortedMap<Integer, Line> lines() {
        SortedMap<Integer, Line> lines = new TreeMap<>();
        IntFunction<Line> line = number -> lines.computeIfAbsent(number, any -> new Line());
        for (Reached type : classes) {
            IntPredicate hit = probe -> type.grade(probe) != Grade.UNREACHED;
            for (ProbeLayout.Method method : type.methods()) {
                method.segments().forEach(segment -> line.apply(segment.line()).add(type, method, segment));
                List<ProbeLayout.Segment> entries = Reached.entries(method);
                for (ProbeLayout.Branch branch : method.branches()) {
                    if (type.rank(method, entries.get(branch.from())) != Rank.DEAD
                            && type.rank(method, entries.get(branch.to())) != Rank.DEAD) {
                        line.apply(branch.line()).branches.add(hit.test(branch.probe()));
                    }
                }
                for (ProbeLayout.Loop loop : method.loops()) {
                    line.apply(loop.line())
                            .loops
                            .add(new Line.Rounds(
                                    hit.test(loop.probe()), hit.test(loop.probe() + 1), hit.test(loop.probe() + 2)));
                }
            }
        }
        lines.remove(0);
        lines.values().removeIf(each -> !each.written);
        return lines;
    }

    public Totals totals() {
        Map<Rank, Integer> blocks = new EnumMap<>(Rank.class);
        for (Reached type : classes) {
            for (ProbeLayout.Method method : type.methods()) {
                Reached.entries(method).stream()
                        .filter(entry -> !entry.made())
                        .forEach(entry -> blocks.merge(type.rank(method, entry), 1, Integer::sum));
            }
        }
        return new Totals(blocks);
    }

    /** Whether it has been edited since it was compiled. */
    public boolean isEdited() {
        Path source = path;
        return source != null
                && classes.stream()
                        .anyMatch(type -> type.file().toFile().lastModified()
                                < source.toFile().lastModified());
    }
}
