package dev.gainsay.cli.internal;

/** The exit codes, which scripts rely on. */
final class Exit {
    /** Nothing was found, or the command did its job. */
    static final int OK = 0;

    static final int FINDING = 1;
    static final int BAD_INPUT = 2;

    /** A fault in Gainsay itself. */
    static final int FAULT = 3;

    /** What a shell reports for Ctrl-C. */
    static final int INTERRUPTED = 130;

    private Exit() {}
}
