package dev.gainsay.diff.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gainsay.diff.internal.result.Report;
import dev.gainsay.diff.internal.result.Shard;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.worker.internal.protocol.MethodName;
import dev.gainsay.worker.internal.protocol.Target;
import java.util.BitSet;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Cuts a run down to the methods of its shard. Every shard selects them all, and so knows what the others do. */
final class Sharding {
    private final Options options;
    private final @Nullable Shard shard;

    Sharding(Options options) {
        this.options = options;
        this.shard = options.filter().shard();
    }

    boolean owns(MethodName method) {
        return shard == null || shard.owns(method);
    }

    List<Target> own(List<Target> targets) {
        return targets.stream().filter(target -> owns(target.name())).toList();
    }

    /**
     * Leaves out of a report what other shards answer for. The first answers for the changes that no method reaches.
     *
     * @param targets those of all shards
     * @param excused the changes that this shard needs no input for
     * @param settings what else the shards must agree on
     */
    Report cut(Report report, List<Codebase> sides, List<Target> targets, BitSet excused, Object... settings) {
        if (shard == null) {
            return report;
        }
        BitSet ours = new BitSet();
        BitSet anyones = new BitSet();
        targets.forEach(target -> anyones.or(target.changes()));
        own(targets).forEach(target -> ours.or(target.changes()));
        ours.andNot(excused);
        boolean first = shard.index() == 1;
        return new Report(
                report.old(),
                report.next(),
                report.seed(),
                report.methods().stream()
                        .filter(method -> owns(method.method()))
                        .toList(),
                report.unreached().stream()
                        .filter(place ->
                                (place.change() >= 0 && anyones.get(place.change())) ? ours.get(place.change()) : first)
                        .toList(),
                report.interrupted(),
                new Report.Share(
                        shard,
                        fingerprint(sides, targets, settings),
                        ours.stream().boxed().toList()));
    }

    /** Of the code and not of its files, since each machine makes a build of its own. */
    private String fingerprint(List<Codebase> sides, List<Target> targets, Object... settings) {
        List<Object> parts = List.of(
                sides.stream().map(Codebase::fingerprint).toList(),
                targets.stream().map(Target::signature).sorted().toList(),
                options.filter().patterns(),
                options.fixtures(),
                options.strict(),
                List.of(settings));
        return UUID.nameUUIDFromBytes(parts.toString().getBytes(UTF_8)).toString();
    }
}
