package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.prove.internal.term.Op;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Strings and boxes, which are modelled by their contents. A text is a number that equal strings share, and what the JDK
 * computes from it is an unknown function of that number.
 */
final class Texts {
    static final Type STRING = Type.getObjectType(Code.STRING);

    private static final int SPELLED_OUT = 32;

    private final SharedRunState world;
    private final Map<Term, Term> textOfLiteral = new HashMap<>();
    private final Map<Term, String> literals = new HashMap<>();

    Texts(SharedRunState world) {
        this.world = world;
    }

    Term literal(String value) {
        Terms terms = world.terms;
        Term string = world.named(Code.STRING, value);
        if (!textOfLiteral.containsKey(string)) {
            Term text = terms.symbol('"' + value + '"', Sort.INT).within(string.bits(), string.bits());
            text.knowing(terms.eq(length(text), terms.of(value.length())));
            text.knowing(terms.eq(hash(text), terms.of(value.hashCode())));
            for (int i = 0; i < Math.min(value.length(), SPELLED_OUT); i++) {
                text.knowing(terms.eq(charAt(text, terms.of(i)), terms.of(value.charAt(i))));
            }
            textOfLiteral.put(string, text);
            literals.put(text, value);
        }
        return string;
    }

    /** What a text spells, if it is a literal's. */
    @Nullable
    String known(Term text) {
        return literals.get(text);
    }

    Term text(Term string) {
        return world.terms.mapLeaves(
                string, leaf -> textOfLiteral.getOrDefault(leaf, unwrap("text", Type.INT_TYPE, Code.STRING, leaf)));
    }

    Term string(Term text) {
        return wrap("text", Type.INT_TYPE, Code.STRING, text);
    }

    Term box(String box, Type primitive, Term value) {
        return wrap(primitive.getClassName(), primitive, box, value);
    }

    Term unbox(String box, Type primitive, Term object) {
        return world.terms.mapLeaves(object, leaf -> unwrap(primitive.getClassName(), primitive, box, leaf));
    }

    /** Whether a term is a string or a box that a run made. */
    static boolean isMade(Term term) {
        return term.is(Op.APPLY) && (term.name().equals(Code.STRING) || Library.unboxed(term.name()) != null);
    }

    private Term wrap(String contents, Type type, String wrapper, Term value) {
        world.makesValues = true;
        Terms terms = world.terms;
        terms.describe(wrapper, object -> {
            world.typed(object, Type.getObjectType(wrapper)).within(1, Integer.MAX_VALUE);
            // No limits are recorded for contents here, since off the path taken the value may lie outside its type.
            object.knowing(terms.eq(terms.apply(contents, Sort.of(type), List.of(object)), object.arg(0)));
        });
        return terms.apply(wrapper, Sort.REF, List.of(value));
    }

    private Term unwrap(String contents, Type type, String wrapper, Term leaf) {
        return leaf.is(Op.APPLY) && leaf.name().equals(wrapper)
                ? leaf.arg(0)
                : world.terms.apply(contents, Sort.of(type), List.of(leaf));
    }

    Term length(Term text) {
        return overTexts(text, String::length, leaf -> world.size("size", leaf));
    }

    Term hash(Term text) {
        return overTexts(text, String::hashCode, leaf -> world.apply("hashCode", Type.INT_TYPE, List.of(leaf)));
    }

    Term charAt(Term text, Term index) {
        return world.terms.mapLeaves(text, leaf -> {
            String value = literals.get(leaf);
            return value != null && index.isConstant() && index.bits() >= 0 && index.bits() < value.length()
                    ? world.terms.of(value.charAt((int) index.bits()))
                    : world.apply("charAt", Type.CHAR_TYPE, List.of(leaf, index));
        });
    }

    private Term overTexts(Term text, Function<String, Integer> ofLiteral, UnaryOperator<Term> ofUnknown) {
        return world.terms.mapLeaves(
                text,
                leaf -> literals.containsKey(leaf)
                        ? world.terms.of(ofLiteral.apply(literals.get(leaf)))
                        : ofUnknown.apply(leaf));
    }

    /** Whether a text has a literal's characters from an index on. */
    Term spells(Term text, Term from, String value) {
        Terms terms = world.terms;
        return terms.all(IntStream.range(0, value.length())
                .mapToObj(i -> terms.eq(charAt(text, terms.binary(Op.ADD, from, i)), terms.of(value.charAt(i))))
                .toList());
    }
}
