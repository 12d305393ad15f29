package dev.gainsay.reduce.internal.syntax;

import dev.gainsay.internal.delete.CandidateTester;
import dev.gainsay.reduce.internal.text.ByteSlices;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes the fields of a C struct or union plain variables, which takes changes in several places at once: {@code struct
 * s { int n; }; f(struct s *p) { p->n++; }} becomes {@code int n; f(int *p) { n++; }}.
 */
record DissolveStructs(CandidateTester<ByteSlices> trials, Parsed parsed) {
    void below(SyntaxNode root) {
        List<SyntaxNode> nodes = root.fromTheEnd();
        trials.first(root.allChildren().iterator(), declaration -> dissolving(declaration, nodes));
    }

    private @Nullable ByteSlices dissolving(SyntaxNode declaration, List<SyntaxNode> nodes) {
        Optional<SyntaxNode> body = declaration.fromTheEnd().stream()
                .filter(node -> node.type().equals("field_declaration_list"))
                .findFirst();
        if (body.isEmpty() || declaration.type().equals("function_definition")) {
            return null;
        }
        Set<String> fields = names("field_identifier", body.get());
        Set<String> types = names("type_identifier", declaration);
        types.removeAll(names("type_identifier", body.get()));
        List<Edit> edits = new ArrayList<>();
        edits.add(new Edit(declaration.from(), body.get().from() + 1, ""));
        edits.add(new Edit(body.get().to() - 1, declaration.to(), ""));
        for (SyntaxNode node : nodes) {
            List<SyntaxNode> children = node.allChildren();
            SyntaxNode last = children.isEmpty() ? node : children.get(children.size() - 1);
            if (node.type().equals("field_expression") && fields.contains(parsed.text(last))) {
                edits.add(new Edit(node.from(), last.from(), ""));
            } else if (node.type().matches("(type_)?identifier|(struct|union)_specifier")
                    && types.contains(parsed.text(last))) {
                edits.add(new Edit(node.from(), node.to(), "int"));
            }
        }
        return parsed.ifShorter(edits);
    }

    private Set<String> names(String type, SyntaxNode within) {
        Set<String> names = new HashSet<>();
        within.fromTheEnd().stream()
                .filter(node -> node.type().equals(type))
                .forEach(node -> names.add(parsed.text(node)));
        return names;
    }
}
