package dev.gainsay.reduce.internal.syntax;

import dev.gainsay.internal.delete.Algorithm;
import dev.gainsay.internal.delete.CandidateTester;
import dev.gainsay.internal.delete.Units;
import dev.gainsay.internal.delete.Windows;
import dev.gainsay.reduce.internal.text.ByteSlices;
import dev.gainsay.reduce.internal.text.Unit;
import java.util.function.Consumer;
import java.util.function.Function;

/** The passes that know a language. Each goes once over the best text so far. */
public record SyntaxPasses(CandidateTester<ByteSlices> trials, Algorithm algorithm, Language language) {
    private static final int WIDEST_CHECKED_WINDOW = 8;

    public void deleteNodes() {
        overTree(parsed -> new DeleteNodes(trials, algorithm, parsed)::below);
    }

    public void hoistNodes() {
        overTree(parsed -> new HoistNodes(trials, parsed)::below);
    }

    public void blankNodes() {
        overTree(parsed -> root -> BlankNodes.below(root, trials, parsed));
    }

    public void deleteArguments() {
        overTree(parsed -> new DeleteArguments(trials, parsed)::below);
    }

    public void dissolveStructs() {
        overTree(parsed -> new DissolveStructs(trials, parsed)::below);
    }

    public void inlineTypedefs() {
        overTree(parsed -> new InlineTypedefs(trials, parsed)::below);
    }

    private void overTree(Function<Parsed, Consumer<SyntaxNode>> pass) {
        Parsed parsed = parse();
        parsed.syntax.parse(parsed.bytes, pass.apply(parsed));
    }

    public void shortenNames() {
        ShortenNames.run(trials, parse());
    }

    /** Deletes runs of tokens that are no node, such as {@code throws A}, where a grammar says which are worth a run. */
    public void deleteTokenRuns() {
        Parsed parsed = parse();
        if (parsed.isChecked()) {
            Units<ByteSlices> tokens = Unit.TOKENS.split(trials.best());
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
