package dev.gainsay.cli.internal;

/** The exit codes, which scripts rely on. */
final class Exit {
    /** Nothing was found and all was examined, or the command did its job. */
    static final int OK = 0;

    static final int FINDING = 1;
    static final int BAD_INPUT = 2;

    /** A fault in Gainsay itself. */
    static final int FAULT = 3;

    /** Nothing was found, but some change was not examined. */
    static final int INCOMPLETE = 4;

    /** What a shell reports for Ctrl-C. */
    static final int INTERRUPTED = 130;

    private Exit() {}
}
