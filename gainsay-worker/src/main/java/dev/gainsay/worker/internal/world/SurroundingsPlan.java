package dev.gainsay.worker.internal.world;

import dev.gainsay.agent.internal.simulation.SurroundingsUse.Aspect;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Tape;
import dev.gainsay.internal.tape.Weights;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Draws the surroundings of one method's scenarios, as a list of facts. The list is empty until a run has used its
 * surroundings, and then has the sorts of fact that can matter. A fact names a file or a setting by its place among
 * those that the code asks for, since the names are known only then.
 */
public final class SurroundingsPlan {
    private static final int MOST_FACTS = 12;
    private static final int LAST_PLACE = 63;
    private static final long DAY = TimeUnit.DAYS.toMillis(1);
    private static final long LONGEST_PAUSE = 3660 * DAY;
    private static final long[] UNITS = {1, 1000, 60_000, 3_600_000, DAY};
    private static final Weights OF_UNITS = new Weights(6, 3, 2, 1, 1);

    /** New classes for each run are slow. So many may be loaded anew, and then one more for so many scenarios. */
    private static final int FREE_CLASSES = 800;

    private static final int SCENARIOS_PER_CLASS = 100;

    private enum Sort {
        FILE,
        PAUSE,
        ENV,
        PROPERTY,
        START,
        SEED,
        WRAPPED_TEXT,
        NEW_CLASSES,
        KEY
    }

    private static final Sort[] SORTS = Sort.values();

    private final Set<Aspect> used = EnumSet.noneOf(Aspect.class);
    private final List<Sort> useful = new ArrayList<>();
    private final Wrappings wrappings = new Wrappings(used);
    private final FileContents contents = new FileContents(wrappings, used);
    private long scenarios;
    private long reloadedClasses;
    private int mostNames = 1;

    public Wrappings wrappings() {
        return wrappings;
    }

    /** May replace a text among the call's arguments. */
    public DrawnSurroundings draw(Tape tape, List<Expr> arguments) {
        scenarios++;
        DrawnSurroundings drawn = new DrawnSurroundings(this);
        Chance chance = useful.isEmpty() ? null : tape.chance();
        int planned = chance == null || chance.oneIn(5) ? 0 : 1 + chance.early(2 + 2 * Math.min(4, mostNames));
        for (int i = 0; tape.more(i, planned, 0, MOST_FACTS); i++) {
            int likely = chance == null ? 0 : Arrays.asList(SORTS).indexOf(chance.among(useful));
            drawFact(SORTS[(int) tape.decided(0, SORTS.length - 1, likely)], tape, drawn, arguments);
            tape.close();
        }
        return drawn;
    }

    private void drawFact(Sort sort, Tape tape, DrawnSurroundings drawn, List<Expr> arguments) {
        switch (sort) {
            case FILE -> drawn.file(place(tape, mostNames), contents.entry(tape));
            case KEY -> drawn.key(place(tape, mostNames), place(tape, 2), FileContents.setting(tape));
            case ENV -> drawn.variable(place(tape, mostNames), FileContents.setting(tape));
            case PROPERTY -> drawn.property(place(tape, mostNames), FileContents.setting(tape));
            case PAUSE -> drawn.pause(place(tape, 4), pause(tape));
            case START -> drawn.start(StartInstants.draw(tape));
            case SEED -> drawn.reseed(tape.uniform(0, 9999));
            case WRAPPED_TEXT -> wrappings.wrapText(arguments, place(tape, arguments.size()), tape);
            case NEW_CLASSES -> drawn.useNewClasses();
        }
    }

    private static int place(Tape tape, int likelyCount) {
        Chance chance = tape.chance();
        int count = Math.max(1, likelyCount);
        int likely = chance == null ? 0 : Math.min(chance.below(count), chance.oneIn(2) ? chance.below(count) : count);
        return (int) tape.decided(0, LAST_PLACE, likely);
    }

    /** The code's constants are among the amounts, and may be meant in any unit. */
    private static long pause(Tape tape) {
        Chance chance = tape.chance();
        long amount =
                tape.integer(0, LONGEST_PAUSE, chance == null ? 0 : 1 + chance.early(chance.oneIn(2) ? 100 : 5000));
        return Math.min(LONGEST_PAUSE, amount * UNITS[tape.pick(OF_UNITS)]);
    }

    /** Learns what the method uses. */
    void learn(Set<Aspect> aspects, int names) {
        mostNames = Math.max(mostNames, Math.min(names, LAST_PLACE + 1));
        if (used.addAll(aspects)) {
            useful.clear();
            offer(Aspect.FILES, Sort.FILE, Sort.FILE, Sort.FILE);
            offer(Aspect.KEYS, Sort.KEY, Sort.KEY, Sort.KEY, Sort.KEY);
            offer(Aspect.ENV, Sort.ENV, Sort.ENV);
            offer(Aspect.PROPERTIES, Sort.PROPERTY, Sort.PROPERTY);
            offer(Aspect.CLOCK, Sort.PAUSE, Sort.PAUSE, Sort.START);
            offer(Aspect.RANDOM, Sort.SEED);
            offer(Aspect.BASE64, Sort.WRAPPED_TEXT, Sort.WRAPPED_TEXT);
            offer(Aspect.INITIALISER, Sort.NEW_CLASSES);
        }
    }

    private void offer(Aspect aspect, Sort... sorts) {
        if (used.contains(aspect)) {
            useful.addAll(List.of(sorts));
        }
    }

    void spendOnReloading(int classes) {
        reloadedClasses += classes;
    }

    boolean affordsReloading() {
        return reloadedClasses < FREE_CLASSES + scenarios / SCENARIOS_PER_CLASS;
    }
}
