package dev.gainsay.report.internal;

import java.util.Locale;

/** The kinds of result in a SARIF report, with the texts that code scanning shows beside them. */
enum SarifRule {
    DIFFERS(
            "warning",
            "The change makes an input end differently",
            "The example was compiled against both versions and replayed, and ends differently in each.",
            "Mend the code or, if the change is intended, run `gainsay accept` and commit its file."),
    FAILS(
            "error",
            "An input breaks an assert",
            "The example was compiled and replayed, and breaks an assert, a @SameAs or an @Example.",
            "Mend the code, or refuse the input where it is not allowed."),
    SLOWER(
            "warning",
            "A method's steps grow faster with its input than before",
            "The results agree, but the steps of the worst case that was found grow faster than in the old version.",
            "Mend the code or, if the cost is intended, run `gainsay accept` and commit its file."),
    UNPROVED(
            "error",
            "An assert demands a proof, and has none",
            "No input was found that breaks the assert, but it was not proved either.",
            "See the reason in the message. `gainsay explain` shows what is known at each block."),
    REMOVED(
            "note",
            "A public method is gone",
            "The old version offers this method and the new one does not, so its callers break.",
            "Keep the method or, if it is meant to go, run `gainsay accept` and commit its file."),
    UNREACHED(
            "note",
            "No input reached these changed lines",
            "These lines were changed, and none of the inputs that were tried ran them.",
            "Give a larger --budget, or factories with --fixtures."),
    SKIPPED(
            "note",
            "A method was not examined",
            "No call of this method could be run and judged.",
            "See the reason in the message. Factories with --fixtures, or jars with --class-path, often help."),
    UNEXAMINED(
            "warning",
            "A change was neither proved nor run",
            "Nothing is known of what this change does, so the run is not green.",
            "Follow the advice in the message, or review it, run `gainsay accept` and commit its file."),
    SURVIVED(
            "warning",
            "The tests would miss a fault on this line",
            "The tests pass with the fault, and the example shows that it changes behaviour.",
            "Add a test of the example. `gainsay mutate --format junit` writes it."),
    UNTESTED(
            "warning",
            "No test runs this code",
            "No test reaches the instruction, so none could notice a fault in it.",
            "Add a test. `gainsay mutate --format junit` writes one where there is an example."),
    UNDECIDED(
            "note",
            "The tests pass with a fault that may change nothing",
            "Neither an input that shows the fault nor a proof that there is none was found.",
            "See the reason in the message. A larger --budget, or factories with --fixtures, may settle it.");

    final String level;
    final String title;
    final String meaning;
    final String help;

    SarifRule(String level, String title, String meaning, String help) {
        this.level = level;
        this.title = title;
        this.meaning = meaning;
        this.help = help;
    }

    String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
