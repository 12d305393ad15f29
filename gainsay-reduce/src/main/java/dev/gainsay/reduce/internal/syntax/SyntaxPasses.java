package dev.gainsay.reduce.internal.syntax;

import dev.gainsay.internal.delete.Algorithm;
import dev.gainsay.internal.delete.Trials;
import dev.gainsay.internal.delete.Units;
import dev.gainsay.internal.delete.Windows;
import dev.gainsay.reduce.internal.text.Text;
import dev.gainsay.reduce.internal.text.Unit;

/** The passes that know a language. Each goes once over the best text so far. */
public record SyntaxPasses(Trials<Text> trials, Algorithm algorithm, Language language) {
    private static final int WIDEST_CHECKED_WINDOW = 8;

    public void deleteNodes() {
        Parsed parsed = parse();
        parsed.syntax.parse(parsed.bytes, new DeleteNodes(trials, algorithm, parsed)::below);
    }

    public void hoistNodes() {
        Parsed parsed = parse();
        parsed.syntax.parse(parsed.bytes, new HoistNodes(trials, parsed)::below);
    }

    public void shortenNames() {
        ShortenNames.run(trials, parse());
    }

    /** Deletes runs of tokens that are no node, such as {@code throws A}, where a grammar says which are worth a run. */
    public void deleteTokenRuns() {
        Parsed parsed = parse();
        if (parsed.isChecked()) {
            Units<Text> tokens = Unit.TOKENS.split(trials.best());
            trials.follow(
                    Windows.start(tokens.size(), WIDEST_CHECKED_WINDOW),
                    new Units<>(
                            tokens.size(),
                            left -> parsed.ifWellFormed(tokens.keeping().apply(left))));
        }
    }

    private Parsed parse() {
        return new Parsed(trials.best(), language);
    }
}
