package dev.gainsay.internal.tape;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Answers a trial's choices and records them. One tape serves trial after trial without allocating.
 *
 * <p>The order in which these methods read choices is part of the stored format.
 */
public final class Tape extends Recording {
    /** Up to here, room is made for a long sequence that lies inside another. */
    private static final int SPARED_IN_SEQUENCE = 1 << 16;

    /** A sequence of up to this many elements is not long, even at its greatest size. */
    private static final int SHORT = 16;

    /** A sequence of up to this many elements may be drawn in bulk. */
    private static final int MAX_BULK = 256;

    // The JIT compiler folds these, but not a field of an enum constant.
    private static final byte INTEGER = Kind.INTEGER.code;
    private static final byte BOOLEAN = Kind.BOOLEAN.code;
    private static final byte CODE_POINT = Kind.CODE_POINT.code;

    final Integers integers = new Integers();
    final CodePoints codePoints = new CodePoints();
    private final Nesting nesting = new Nesting();

    /**
     * Read only if {@link #scripted}. It is never null, because JDK 17's optimising compiler has been seen to move a load
     * from it above its null check, and crash.
     */
    private Script script = new Script(Choices.NONE);

    private boolean scripted;

    private @Nullable Dice dice;
    private @Nullable SpanRecorder spans;

    /** Whether no script is read and no spans are recorded, and the dice are {@linkplain Dice#isPlain plain}. */
    private boolean plain;

    /** That of the dice, for plain draws. */
    private Chance chance = new Chance(0);

    private @Nullable Predicate<Choices> screen;
    private Memos memos = new Memos();
    private boolean partial;

    /** How many choices went to elements that a sequence had to have. They do not crowd what follows. */
    private int spared;

    /** Starts a trial whose choices are all random. */
    public void roll(Dice dice) {
        start(Choices.NONE, dice, null);
    }

    /** Starts a trial that reads {@code choices}, with the simplest value where they do not fit or have run out. */
    public void replay(Choices choices) {
        start(choices, null, null);
    }

    /** As {@link #replay}, and records {@link #spans}. */
    public void dissect(Choices choices) {
        start(choices, null, new SpanRecorder());
    }

    /**
     * As {@link #dissect(Choices)}, but the span with the given index reads no further than {@code end}, and what
     * follows it reads on from there. So a span may change its length without putting the rest out of step.
     *
     * @param structure if given, the spans among those choices, of which none is empty or an element. Each value inside
     *     then reads only its own, even if it now wants more or fewer.
     */
    public void dissect(Choices choices, int span, int end, @Nullable List<Span> structure) {
        dissect(choices);
        if (scripted) {
            script.fence(span, end, structure);
        }
    }

    /** As {@link #vary}, and records {@link #spans}. */
    public void dissect(Choices choices, Dice dice) {
        start(choices, dice, new SpanRecorder());
    }

    /** Sets what {@link #worthRunning} asks. */
    public void screen(Predicate<Choices> screen) {
        this.screen = screen;
    }

    /**
     * A body may ask this once it has read its input, and return a discard if the answer is no. That spares the code
     * under test the inputs that a shrinker has already seen, or could not use.
     */
    public boolean worthRunning() {
        return screen == null || screen.test(choices());
    }

    /**
     * Starts a trial that reads {@code choices}, with a random value where they do not fit or have run out. A
     * {@link Kind#GAP} among them stands for one whole random span with the label that is its value.
     */
    public void vary(Choices choices, Dice dice) {
        start(choices, dice, null);
    }

    /** Storing a reference costs the garbage collector's barrier, so those that stay the same are left alone. */
    private void start(Choices choices, @Nullable Dice dice, @Nullable SpanRecorder spans) {
        scripted = choices.size() > 0;
        if (scripted) {
            script = new Script(choices);
        }
        if (this.dice != dice) {
            this.dice = dice;
            chance = dice == null ? chance : dice.chance();
        }
        this.spans = spans;
        plain = !scripted && spans == null && dice != null && dice.isPlain();
        clear();
        integers.clear();
        codePoints.clear();
        partial = false;
        spared = 0;
        nesting.unwindTo(0);
    }

    /** A tape that has read what this one has, to be {@link #reread} after this one has moved on. */
    public Tape copy() {
        Tape copy = new Tape();
        copyTo(copy);
        copy.memos = memos.copy();
        return copy;
    }

    /** Starts reading once more the value that {@code other} read from {@code start} up to {@code end}. */
    public void reread(Tape other, int start, int end) {
        replay(other.choices(start, end));
        memos.borrow(other.memos, start);
    }

    /** What a value that began at {@code start} learns while it is used. A tape that rereads it gets the same. */
    public <T> T memo(int start, Class<T> type, Supplier<T> fresh) {
        return type.cast(memos.at(start, fresh));
    }

    /** Randomness for a plan that shapes its own distribution, or null when the choices are not random. */
    public @Nullable Chance chance() {
        return dice != null && dice.isRandom() ? dice.chance() : null;
    }

    /**
     * Forgets the choices from {@code start} on and the spans deeper than {@code depth}, so that a rejected value leaves
     * no trace. Only with a {@link #chance}.
     */
    public void rewind(int start, int depth) {
        while (depth() > depth) {
            close();
        }
        truncate(start);
        spared = Math.min(spared, start);
        if (spans != null) {
            spans.forgetFrom(start);
        }
    }

    /** Notes that a value comes from a selection of its type's, so that to try every tape is not to try them all. */
    public void notePartial() {
        partial = true;
    }

    public boolean isPartial() {
        return partial;
    }

    public Nesting nesting() {
        return nesting;
    }

    /** The spans of a dissected trial, by their start, the outer before the inner. */
    public List<Span> spans() {
        return spans == null ? List.of() : spans.finish(size());
    }

    /** How many spans are open. */
    public int depth() {
        return nesting.depth();
    }

    /** An integer that leans to edges and small values. */
    public long integer(long min, long max) {
        long value = plain && integers.isSettled() ? integers.settled(min, max, chance.bits()) : leaning(min, max);
        return record(INTEGER, value, min, max);
    }

    private long leaning(long min, long max) {
        long value = plain ? integers.draw(min, max, chance) : readInteger(min, max, false);
        integers.note(value);
        return value;
    }

    private long readInteger(long min, long max, boolean uniform) {
        if (scripted && script.take(Kind.INTEGER, min, max)) {
            return script.taken();
        } else if (dice == null) {
            return Simplicity.simplest(Kind.INTEGER, min, max);
        }
        return uniform ? dice.uniform(min, max, this) : dice.integer(min, max, this);
    }

    /** An integer that the dice mostly take from the plan's suggestion, which need not be within bounds. */
    public long integer(long min, long max, long suggestion) {
        long value;
        if (scripted && script.take(Kind.INTEGER, min, max)) {
            value = script.taken();
        } else {
            value = dice == null
                    ? Simplicity.simplest(Kind.INTEGER, min, max)
                    : dice.suggested(min, max, suggestion, this);
        }
        return record(INTEGER, value, min, max);
    }

    /** Whether the next choice is the dice's, and so may be {@link #decided} instead. */
    public boolean isInventing() {
        return dice != null && !(scripted && script.isReading());
    }

    /**
     * A whole value that the dice want read next, or null. A plan that makes it from several choices, as a decimal or a
     * date, passes its parts to {@link #decided}.
     */
    public <T> @Nullable T wanted(Class<T> type) {
        return dice != null && isInventing() ? type.cast(dice.whole(type)) : null;
    }

    /** An integer for a reader that has a distribution of its own, which no dice may bend. */
    public long decided(long min, long max, long decision) {
        boolean read = scripted && script.take(Kind.INTEGER, min, max);
        return record(INTEGER, read ? script.taken() : dice == null ? min : decision, min, max);
    }

    /** An integer with no lean. */
    public long uniform(long min, long max) {
        return record(INTEGER, plain ? chance.between(min, max) : readInteger(min, max, true), min, max);
    }

    /** One of {@code count} equally likely alternatives. The first must not recurse. */
    public int pick(int count) {
        return pick(count, null);
    }

    /** One of several alternatives, each as likely as its weight says. The first must not recurse. */
    public int pick(Weights weights) {
        return pick(weights.count(), weights);
    }

    private int pick(int count, @Nullable Weights weights) {
        long value;
        if (scripted && script.take(Kind.PICK, 0, count - 1)) {
            value = script.taken();
        } else {
            value = dice == null ? 0 : dice.pick(count, weights, this);
        }
        return (int) record(Kind.PICK.code, value, 0, count - 1);
    }

    /** A boolean that the dice make true with the given probability. */
    public boolean flag(double probability) {
        long value;
        if (plain) {
            value = Double.doubleToRawLongBits(chance.fraction() - probability) >>> 63;
        } else if (scripted && script.take(Kind.BOOLEAN, 0, 1)) {
            value = script.taken();
        } else {
            value = dice != null && dice.flag(probability, this) ? 1 : 0;
        }
        return record(BOOLEAN, value, 0, 1) == 1;
    }

    /** A double within bounds, or NaN if {@code nan}. */
    public double real(double min, double max, boolean nan) {
        long low = Double.doubleToLongBits(min);
        long high = Double.doubleToLongBits(max);
        long bits;
        if (scripted
                && script.take(Kind.FLOAT, Long.MIN_VALUE, Long.MAX_VALUE)
                && fits(Double.longBitsToDouble(script.taken()), min, max, nan)) {
            bits = Double.doubleToLongBits(Double.longBitsToDouble(script.taken()));
        } else if (dice == null) {
            bits = Simplicity.simplest(Kind.FLOAT, low, high);
        } else {
            bits = Double.doubleToLongBits(dice.real(min, max, nan, this));
        }
        return Double.longBitsToDouble(record(Kind.FLOAT.code, bits, low, high));
    }

    /** A code point within bounds, which is a surrogate only if {@code surrogates}. */
    public int codePoint(int min, int max, boolean surrogates) {
        int value;
        if (scripted && script.take(Kind.CODE_POINT, min, max)) {
            value = (int) script.taken();
        } else {
            value = dice == null
                    ? (int) Simplicity.simplest(Kind.CODE_POINT, min, max)
                    : dice.codePoint(min, max, this);
        }
        return (int) record(CODE_POINT, noted(value, min, max, surrogates), min, max);
    }

    private int noted(int drawn, int min, int max, boolean surrogates) {
        boolean refused = !surrogates && drawn >= Character.MIN_SURROGATE && drawn <= Character.MAX_SURROGATE;
        int value = refused ? (int) Simplicity.simplest(Kind.CODE_POINT, min, max) : drawn;
        codePoints.note(value);
        return value;
    }

    /**
     * Whether the {@code planned} elements of the sequence that was just opened may be drawn by {@link #bulkIntegers} or
     * {@link #bulkCharacters}. These record what single draws would have. The caller then goes on to ask for {@link #more}.
     */
    public boolean allowsBulk(int planned) {
        return plain && planned <= MAX_BULK && Dice.hasRoom(this, 2 * planned);
    }

    /** Returns the index of the first one's {@link #bulkValue}. */
    public int bulkIntegers(int count, int required, int min, int max) {
        int start = recordElements(INTEGER, count, required, min, max);
        integers.fill(bulk, start, start + count, min, max, chance);
        return start;
    }

    /** As {@link #bulkIntegers}, for {@linkplain #codePoint code points}. */
    public int bulkCharacters(int count, int required, int min, int max, boolean surrogates) {
        int start = recordElements(CODE_POINT, count, required, min, max);
        for (int i = start; i < start + count; i++) {
            bulk[i] = noted(codePoints.draw(min, max, chance.bits()), min, max, surrogates);
        }
        return start;
    }

    /** A text of any code points but surrogates, whose length is within bounds both in code points and in chars. */
    public String text(int minLength, int maxLength) {
        open(Span.TEXT);
        Script outer = script;
        boolean wasScripted = scripted;
        String hinted = dice != null && !(wasScripted && outer.isReading()) && !crowded() ? dice.text() : null;
        if (hinted != null) {
            script = new Script(Choices.ofText(hinted));
            scripted = true;
        }
        String text = readText(minLength, maxLength);
        script = outer;
        scripted = wasScripted;
        close();
        return text;
    }

    private String readText(int minLength, int maxLength) {
        int planned = plannedSize(minLength, maxLength);
        if (planned <= maxLength / 2 && allowsBulk(planned)) {
            int start = bulkCharacters(planned, minLength, 0, Character.MAX_CODE_POINT, false);
            String text = new String(bulk, start, planned);
            more(planned, planned, minLength, maxLength);
            return text;
        }
        StringBuilder text = new StringBuilder();
        for (int i = 0, most = maxLength; more(i, planned, minLength, most); i++) {
            boolean fitsPair = most > Math.max(minLength, i + 1);
            int point = codePoint(0, fitsPair ? Character.MAX_CODE_POINT : Character.MAX_VALUE, false);
            text.appendCodePoint(point);
            most -= Character.charCount(point) - 1;
            close();
        }
        return text.toString();
    }

    /** How long the dice would make a sequence. It reads no choice: pass it to {@link #more}. */
    public int plannedSize(int min, int max) {
        return dice == null || crowded() ? min : dice.size(min, max, this);
    }

    /**
     * Whether a sequence has an element at {@code index}. If so, a span is open for it, which the caller closes. The
     * answer is on the tape even where the bounds force it, so that any element can be deleted like any other.
     */
    public boolean more(int index, int planned, int min, int max) {
        if (min > 0 && index == min) {
            spare();
        }
        boolean gap = scripted && script.takeGap(Span.ELEMENT);
        boolean taken = !gap && scripted && script.take(Kind.BOOLEAN, 0, 1);
        boolean wanted = taken
                ? script.taken() == 1
                : (gap || (index >= min && index < planned && (!crowded() || isLongest(planned, max))));
        boolean more = index < min || (wanted && index < max);
        if (more) {
            enter(Span.ELEMENT, gap);
        } else if (isLongest(planned, max)) {
            spare();
        }
        record(BOOLEAN, more ? 1 : 0, index < min ? 1 : 0, index < max ? 1 : 0);
        return more;
    }

    /** Whether a long sequence is planned at the edge of its bounds, which it would miss if it were cut short. */
    private boolean isLongest(int planned, int max) {
        return planned >= max - 1 && planned > SHORT && size() < MAX_CHOICES / 4 && !nesting.isInSequence();
    }

    /** Leaves the elements of the open sequence so far out of the count that makes an input crowded. */
    private void spare() {
        if (size() <= SPARED_IN_SEQUENCE || !nesting.isInSequence()) {
            spared = Math.min(size(), spared + size() - nesting.start());
        }
    }

    /** How many choices count towards crowding. */
    int crowd() {
        return size() - spared;
    }

    /** Starts the span of one value. */
    public void open(int label) {
        if (plain) {
            nesting.push(label, size());
        } else {
            enter(label, scripted && script.takeGap(label));
        }
    }

    /** Ends the span that was opened last. */
    public void close() {
        if (!plain) {
            leave();
        }
        nesting.unwindTo(depth() - 1);
    }

    private void enter(int label, boolean gap) {
        nesting.push(label, size());
        int index = spans == null ? -1 : spans.open(label, size());
        if (scripted) {
            script.opened(index, label, depth(), gap);
        }
    }

    private void leave() {
        int index = spans == null ? -1 : spans.close(size());
        if (scripted) {
            script.closed(index, nesting.label(), depth());
        }
    }

    /** One of this trial's latest integers, chosen by the given bits, or 0 if it has none. */
    public long earlierInteger(long bits) {
        return integers.earlier(bits, 0);
    }

    public static boolean fits(double value, double min, double max, boolean nan) {
        return Double.isNaN(value) ? nan : Double.compare(value, min) >= 0 && Double.compare(value, max) <= 0;
    }

    private boolean crowded() {
        return dice != null && dice.isCrowded(this);
    }
}
