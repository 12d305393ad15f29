package dev.gainsay.internal.store;

import dev.gainsay.internal.tape.Choices;
import dev.gainsay.internal.tape.Kind;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A failing input as a file holds it: a line with the format, one with the choices, the input as it printed, and a last
 * line by which a file that was cut short is known.
 *
 * <pre>
 * gainsay failure 2
 * b1 i0 b1 i1 b0
 * list = new ArrayList&lt;&gt;(Arrays.asList(0, 1))
 * end
 * </pre>
 *
 * @param format the edition of the rules for derived types by which the choices are read, counted from 1
 */
public record StoredFailure(int format, Choices choices, List<String> printed) {
    public static final int LATEST = 2;

    private static final String FORMAT = "gainsay failure ";
    private static final String END = "end";
    private static final String LETTERS = "ibfcp";
    private static final List<Kind> KINDS = List.of(Kind.INTEGER, Kind.BOOLEAN, Kind.FLOAT, Kind.CODE_POINT, Kind.PICK);

    public StoredFailure {
        printed = printed.stream()
                .flatMap(String::lines)
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
    }

    public String text() {
        return String.join("\n", FORMAT + format, line(choices), String.join("\n", printed), END, "");
    }

    /** Choices as every stored file has them. */
    public static String line(Choices choices) {
        String tape = IntStream.range(0, choices.size())
                .mapToObj(i -> LETTERS.charAt(KINDS.indexOf(choices.kind(i))) + Long.toString(choices.value(i)))
                .collect(Collectors.joining(" "));
        return tape.isEmpty() ? "-" : tape;
    }

    /**
     * Reads what {@link #text} wrote.
     *
     * @throws IllegalArgumentException with a clause that says what is wrong with it
     */
    public static StoredFailure parse(String text) {
        List<String> lines = text.replace("\uFEFF", "")
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
        String header = lines.isEmpty() ? "" : lines.get(0);
        int format = IntStream.rangeClosed(1, LATEST)
                .filter(known -> header.equals(FORMAT + known))
                .findFirst()
                .orElse(0);
        if (format == 0 && header.startsWith(FORMAT)) {
            throw new IllegalArgumentException("it is in the format of another release");
        } else if (format == 0
                || lines.size() < 3
                || !lines.get(lines.size() - 1).equals(END)) {
            throw new IllegalArgumentException("it is damaged");
        }
        return new StoredFailure(format, choices(lines.get(1)), lines.subList(2, lines.size() - 1));
    }

    /** Reads what {@link #line} wrote. */
    public static Choices choices(String line) {
        List<String> words = line.equals("-") ? List.of() : List.of(line.split(" ", -1));
        try {
            return Choices.of(
                    words.stream()
                            .map(word -> KINDS.get(LETTERS.indexOf(word.charAt(0))))
                            .toList(),
                    words.stream()
                            .mapToLong(word -> Long.parseLong(word.substring(1)))
                            .toArray());
        } catch (NumberFormatException | IndexOutOfBoundsException e) {
            throw new IllegalArgumentException("it is damaged", e);
        }
    }
}
