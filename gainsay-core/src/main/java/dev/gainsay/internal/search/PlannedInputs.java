package dev.gainsay.internal.search;

import dev.gainsay.internal.constants.CodeConstants;
import dev.gainsay.internal.tape.InputSource;
import dev.gainsay.internal.tape.Tape;
import java.time.Duration;
import java.util.List;

/** The inputs that are tried before random ones, phase by phase. A phase with nothing more to offer ends early. */
public final class PlannedInputs implements InputSource {
    /** A source, how many of a thousand tries it may have, and whether it has more to offer after those. */
    private record Phase(InputSource source, int perThousand, boolean repeats) {}

    private static final int EDGE_PHASES = 2;

    private final List<Phase> phases;
    private final InputSource constantDice;
    private int tries;
    private int ahead;
    private int index;
    private int used;
    private boolean repeating;

    /**
     * Plans up to three quarters of so many {@code tries}.
     *
     * @param timeout how long one try may take
     * @param threaded whether tries run threads by a schedule, for which a long input is only more steps to shrink
     */
    public PlannedInputs(long seed, CodeConstants constants, int tries, Duration timeout, boolean threaded) {
        this.tries = tries;
        ConstantsByType mentions = ConstantsByType.of(constants);
        constantDice = new ConstantDice(seed + 3, mentions);
        phases = List.of(
                new Phase(new EdgeDice(seed), 125, false),
                new Phase(new PairDice(seed + 1), 150, false),
                new Phase(new SmallDice(seed + 2, tries / 20), 50, false),
                new Phase(constantDice, 190, true),
                new Phase(new OffsetDice(seed + 4, mentions), 70, true),
                new Phase(new Variations(seed + 5), 130, true),
                new Phase(new LongDice(seed + 6, constants, timeout), threaded ? 0 : 26, false));
    }

    @Override
    public boolean prepare(Tape tape) {
        for (; index < phases.size(); index++, used = 0) {
            Phase phase = phases.get(index);
            if ((phase.repeats() || !repeating)
                    && used++ < tries * phase.perThousand() / 1000
                    && phase.source().prepare(tape)) {
                return true;
            }
        }
        return false;
    }

    /** As {@link #prepare}, for a few last tries: the edges and their pairs that are left take turns with the constants. */
    boolean prepareAhead(Tape tape) {
        return (ahead++ % 3 < 2 && index < EDGE_PHASES && prepare(tape)) || constantDice.prepare(tape);
    }

    /** Goes on with the phases that have more to offer, for their share of so many further tries. */
    public void extend(int further) {
        tries = further;
        index = 0;
        repeating = true;
    }
}
