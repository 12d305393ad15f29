package dev.gainsay.diff.internal.pairing;

import dev.gainsay.bytecode.internal.program.MethodInfo;
import dev.gainsay.bytecode.internal.program.Nests;
import dev.gainsay.bytecode.internal.program.Use;
import dev.gainsay.diff.internal.select.Codebase;
import dev.gainsay.internal.expr.NameGuesses;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** How alike two bodies or names are, from 0 to 1. What one side lacks may have been renamed too, and so has no name here. */
final class Similarity {
    /** What a body calls, touches and spells says more than its other instructions do. */
    private static final int WEIGHT_OF_MENTION = 3;

    /**
     * A method's code, with that of its lambdas, in no order.
     *
     * @param mentions what it calls, touches and spells
     * @param renamed its uses of what only this side has, whose instructions are like none of the other side's
     */
    private record Body(List<Object> mentions, List<Object> operations, List<Use> renamed) {
        int weight() {
            return WEIGHT_OF_MENTION * mentions.size() + operations.size();
        }
    }

    private final Codebase old;
    private final Codebase next;
    private final Map<String, String> oldFieldNames;
    private final IdentityHashMap<MethodInfo, Body> bodies = new IdentityHashMap<>();

    /** {@code oldFieldNames} goes by the owner, a dot and the key of a field on the new side. */
    Similarity(Codebase old, Codebase next, Map<String, String> oldFieldNames) {
        this.old = old;
        this.next = next;
        this.oldFieldNames = oldFieldNames;
    }

    double ofBodies(MethodInfo before, MethodInfo after) {
        Body was = body(old, before);
        Body is = body(next, after);
        long operations = Math.min(
                shared(was.operations, is.operations) + Math.min(was.renamed.size(), is.renamed.size()),
                Math.min(was.operations.size(), is.operations.size()));
        long alike = WEIGHT_OF_MENTION * shared(was.mentions, is.mentions) + operations;
        return 2.0 * alike / Math.max(1, was.weight() + is.weight());
    }

    /** In instructions. */
    static int size(MethodInfo method) {
        return method.blocks().stream()
                .mapToInt(block -> block.operations().length())
                .sum();
    }

    /** Whether the new body still mentions all that the old one did. */
    boolean onlyGrew(MethodInfo before, MethodInfo after) {
        return body(next, after).mentions.containsAll(body(old, before).mentions);
    }

    static double ofNames(String one, String other) {
        List<String> words = NameGuesses.tellingWords(one);
        return words.isEmpty() ? 0 : overlap(words, NameGuesses.tellingWords(other));
    }

    /** Dice's coefficient of two bags. */
    static double overlap(Collection<?> one, Collection<?> other) {
        return one.isEmpty() && other.isEmpty() ? 1 : 2.0 * shared(one, other) / (one.size() + other.size());
    }

    private static long shared(Collection<?> one, Collection<?> other) {
        Map<Object, Integer> left = new HashMap<>();
        one.forEach(each -> left.merge(each, 1, Integer::sum));
        return other.stream()
                .filter(each -> left.merge(each, -1, Integer::sum) >= 0)
                .count();
    }

    private Body body(Codebase side, MethodInfo method) {
        Body known = bodies.get(method);
        if (known != null) {
            return known;
        }
        Body body = new Body(new ArrayList<>(method.constants()), new ArrayList<>(), new ArrayList<>());
        bodies.put(method, body);
        method.blocks().forEach(block -> block.operations().chars().forEach(body.operations::add));
        for (Use use : method.uses()) {
            if (use.how() != Use.How.LAMBDA) {
                add(side, use, body);
            }
        }
        return body;
    }

    private void add(Codebase side, Use use, Body body) {
        String nest = Nests.top(use.owner());
        boolean own = old.subject().contains(nest) || next.subject().contains(nest);
        boolean lone = own && Stream.of(old, next).anyMatch(each -> lacks(each, use));
        String oldName = oldFieldNames.get(use.owner() + '.' + use.member());
        if (lone || oldName != null || (use.isOfField() && oldFieldNames.containsValue(use.name()))) {
            body.renamed.add(use);
        }
        MethodInfo lambda =
                use.member().startsWith("lambda$") ? side.program().resolve(use.owner(), use.member()) : null;
        if (lambda != null) {
            body.mentions.addAll(List.copyOf(body(side, lambda).mentions));
        } else if (oldName != null) {
            body.mentions.add(oldName);
        } else if (!lone) {
            body.mentions.add(use.member().isEmpty() ? use.owner() : use.name());
        }
    }

    private static boolean lacks(Codebase side, Use use) {
        return use.isCall()
                ? side.program().resolve(use.owner(), use.member()) == null
                : side.program().find(use.owner()) == null;
    }
}
