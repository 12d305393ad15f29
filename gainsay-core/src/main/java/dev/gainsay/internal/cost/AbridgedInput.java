package dev.gainsay.internal.cost;

/** A long input on one line, with its start and its end, from which a reader sees its pattern. */
public final class AbridgedInput {
    private static final int START = 70;
    private static final int END = 24;

    private AbridgedInput() {}

    public static String of(String code) {
        if (code.length() <= START + END + 8) {
            return code;
        }
        int cut = code.lastIndexOf(", ", START);
        int resume = code.indexOf(", ", code.length() - END);
        return code.substring(0, cut < START / 2 ? START : cut + 2) + "..."
                + code.substring(resume < 0 ? code.length() - END : resume);
    }
}
