package dev.gainsay.diff.internal.confirm;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import dev.gainsay.internal.expr.Literals;
import dev.gainsay.worker.internal.protocol.MemberMap;
import dev.gainsay.worker.internal.protocol.MemberMap.Constructed;
import dev.gainsay.worker.internal.protocol.MemberMap.Operand;
import dev.gainsay.worker.internal.protocol.MemberMap.Passed;
import dev.gainsay.worker.internal.protocol.MemberMap.Relation;
import dev.gainsay.worker.internal.protocol.MemberMap.Successor;
import dev.gainsay.worker.internal.protocol.MethodName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Rewrites source that compiles against the old side so that it names, and calls, what the new side has instead. */
final class NewCodeWriter {
    private static final Pattern BINARY_NAME = Pattern.compile("[\\p{javaJavaIdentifierPart}.]+");
    private static final Pattern METHOD_TEXT = Pattern.compile("([^ (]+)\\.([^ .(]+)\\(([^)]*)\\)");

    private final JavacTask task;
    private final Trees trees;
    private final CompilationUnitTree unit;
    private final String source;
    private final MemberMap members;

    private NewCodeWriter(JavacTask task, String source, MemberMap members) throws IOException {
        this.task = task;
        this.source = source;
        this.members = members;
        trees = Trees.instance(task);
        unit = task.parse().iterator().next();
        task.analyze();
    }

    /** The task has that source as its only one, and has not been run. */
    static String write(JavacTask task, String source, MemberMap members) {
        try {
            NewCodeWriter writer = new NewCodeWriter(task, source, members);
            return writer.spliced(new TreePath(writer.unit), 0, source.length());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private int start(Tree tree) {
        return (int) trees.getSourcePositions().getStartPosition(unit, tree);
    }

    private int end(Tree tree) {
        return (int) trees.getSourcePositions().getEndPosition(unit, tree);
    }

    private String text(TreePath parent, Tree tree) {
        TreePath path = new TreePath(parent, tree);
        String replaced = null;
        if (tree instanceof MethodInvocationTree call) {
            replaced = bridged(path, call.getArguments());
        } else if (tree instanceof NewClassTree creation && creation.getClassBody() == null) {
            replaced = bridged(path, creation.getArguments());
        } else if (tree instanceof MemberSelectTree || tree instanceof IdentifierTree) {
            replaced = name(path);
        } else if (tree instanceof LiteralTree literal && literal.getValue() instanceof String value) {
            replaced = literal(path, value);
        } else if (tree instanceof MethodTree method) {
            replaced = overriding(path, method);
        }
        return replaced == null ? spliced(path, start(tree), end(tree)) : replaced;
    }

    /** Some source with each child rewritten in its place. What the compiler made up has no place. */
    private String spliced(TreePath path, int from, int to) {
        List<Tree> children = new ArrayList<>();
        path.getLeaf()
                .accept(
                        new TreeScanner<@Nullable Void, @Nullable Void>() {
                            @Override
                            public @Nullable Void scan(@Nullable Tree child, @Nullable Void unused) {
                                Stream.ofNullable(child).forEach(children::add);
                                return null;
                            }
                        },
                        null);
        children.sort(Comparator.comparingInt(this::start));
        StringBuilder text = new StringBuilder();
        int done = from;
        for (Tree child : children) {
            if (start(child) >= done && end(child) > start(child) && end(child) <= to) {
                text.append(source, done, start(child)).append(text(path, child));
                done = end(child);
            }
        }
        return text.append(source, done, to).toString();
    }

    private @Nullable String name(TreePath path) {
        Element element = trees.getElement(path);
        if (element instanceof TypeElement type && members.classes().containsKey(binary(type))) {
            return canonical(binary(type));
        }
        Successor successor = successor(element, Relation.RENAMED);
        return successor != null && path.getLeaf() instanceof MemberSelectTree select
                ? text(path, select.getExpression()) + "." + successor.name().name()
                : null;
    }

    private String canonical(String oldBinaryName) {
        return members.now(oldBinaryName).replace('$', '.');
    }

    private String binary(TypeElement type) {
        return task.getElements().getBinaryName(type).toString();
    }

    private String binary(TypeMirror type) {
        TypeMirror erased = task.getTypes().erasure(type);
        if (erased instanceof ArrayType array) {
            return binary(array.getComponentType()) + "[]";
        }
        return erased instanceof DeclaredType declared ? binary((TypeElement) declared.asElement()) : erased.toString();
    }

    private @Nullable Successor successor(@Nullable Element element, Relation relation) {
        return element instanceof ExecutableElement method && method.getEnclosingElement() instanceof TypeElement owner
                ? successor(owner, method, relation)
                : null;
    }

    private @Nullable Successor successor(TypeElement owner, ExecutableElement method, Relation relation) {
        List<String> parameters = method.getParameters().stream()
                .map(parameter -> binary(parameter.asType()))
                .toList();
        Successor successor = members.methods()
                .get(new MethodName(binary(owner), method.getSimpleName().toString(), parameters));
        return successor != null && successor.relation() == relation ? successor : null;
    }

    /** A method of an anonymous subclass. */
    private @Nullable String overriding(TreePath path, MethodTree tree) {
        Successor successor = trees.getElement(path) instanceof ExecutableElement method
                        && method.getEnclosingElement() instanceof TypeElement owner
                        && owner.getSuperclass() instanceof DeclaredType parent
                ? successor((TypeElement) parent.asElement(), method, Relation.RENAMED)
                : null;
        return successor == null
                ? null
                : spliced(path, start(tree), end(tree))
                        .replaceFirst(
                                Pattern.quote(" " + tree.getName() + "("),
                                Matcher.quoteReplacement(" " + successor.name().name() + "("));
    }

    private @Nullable String bridged(TreePath path, List<? extends ExpressionTree> given) {
        Element element = trees.getElement(path);
        Successor successor = successor(element, Relation.BRIDGED);
        if (successor == null) {
            return null;
        }
        List<String> arguments = arguments(path, given, (ExecutableElement) Objects.requireNonNull(element));
        String receiver = path.getLeaf() instanceof MethodInvocationTree call
                        && call.getMethodSelect() instanceof MemberSelectTree select
                ? text(new TreePath(path, select), select.getExpression())
                : "";
        MethodName name = successor.name();
        Operand target = successor.receiver();
        String head;
        if (path.getLeaf() instanceof NewClassTree creation) {
            head = "new " + text(path, creation.getIdentifier());
        } else if (target == null) {
            head = canonical(name.type()) + "." + name.name();
        } else {
            String value = operand(target, receiver, arguments);
            boolean cast = !(target instanceof Passed passed && passed.index() == Passed.RECEIVER)
                    && !value.matches("\\w+|new .*");
            head = (cast ? "((" + canonical(name.type()) + ") " + value + ")" : value) + "." + name.name();
        }
        return head + operands(successor.arguments(), receiver, arguments);
    }

    /** One for each parameter, so that those of a variable number are in an array. */
    private List<String> arguments(TreePath path, List<? extends ExpressionTree> given, ExecutableElement method) {
        List<String> texts =
                given.stream().map(each -> text(path, each)).collect(Collectors.toCollection(ArrayList::new));
        int last = method.getParameters().size() - 1;
        if (method.isVarArgs()) {
            TypeMirror array =
                    task.getTypes().erasure(method.getParameters().get(last).asType());
            if (given.size() != last + 1
                    || !task.getTypes().isAssignable(trees.getTypeMirror(new TreePath(path, given.get(last))), array)) {
                List<String> spread = texts.subList(last, texts.size());
                String whole = "new " + canonical(binary(array)) + " {" + String.join(", ", spread) + "}";
                spread.clear();
                texts.add(whole);
            }
        }
        return texts;
    }

    private String operands(List<Operand> operands, String receiver, List<String> arguments) {
        return operands.stream()
                .map(each -> operand(each, receiver, arguments))
                .collect(Collectors.joining(", ", "(", ")"));
    }

    private String operand(Operand operand, String receiver, List<String> arguments) {
        if (operand instanceof Constructed made) {
            return "new " + canonical(made.type()) + operands(made.arguments(), receiver, arguments);
        }
        int index = ((Passed) operand).index();
        return index == Passed.RECEIVER ? receiver : arguments.get(index);
    }

    /** A proxy knows its methods and their results by their names, and an injection its member. Other texts are data. */
    private @Nullable String literal(TreePath path, String value) {
        int start = start(path.getLeaf());
        boolean label = source.startsWith("case ", start - "case ".length());
        if (!label && !source.startsWith(".toString().equals(", start - ".toString().equals(".length())) {
            return null;
        }
        List<String> names = label ? newNames(path, value) : List.of();
        return names.isEmpty()
                ? Literals.of(BINARY_NAME
                        .matcher(withNewMethodName(value))
                        .replaceAll(name -> Matcher.quoteReplacement(inText(name.group()))))
                : names.stream().map(Literals::of).collect(Collectors.joining(", "));
    }

    /** The text of a method that a container calls, as its {@code toString} gives it. */
    private String withNewMethodName(String member) {
        Matcher method = METHOD_TEXT.matcher(member);
        if (!method.find()) {
            return member;
        }
        List<String> parameters =
                method.group(3).isEmpty() ? List.of() : List.of(method.group(3).split(",", -1));
        Successor successor = members.methods().get(new MethodName(method.group(1), method.group(2), parameters));
        return successor == null || successor.relation() != Relation.RENAMED
                ? member
                : member.substring(0, method.start(2)) + successor.name().name() + member.substring(method.end(2));
    }

    /** A class, or a member after its class. */
    private String inText(String name) {
        int dot = name.lastIndexOf('.');
        return dot < 0 || members.classes().containsKey(name)
                ? members.now(name)
                : members.now(name.substring(0, dot)) + name.substring(dot);
    }

    /** What the new side calls the methods of this name, in the interface of the nearest proxy. */
    private List<String> newNames(TreePath label, String name) {
        for (TreePath path = label; path != null; path = path.getParentPath()) {
            if (path.getLeaf() instanceof MethodInvocationTree call
                    && call.getMethodSelect().toString().endsWith("Proxy.newProxyInstance")) {
                TypeElement type = task.getElements()
                        .getTypeElement(call.getArguments().get(0).toString().replace(".class.getClassLoader()", ""));
                return Stream.ofNullable(type)
                        .flatMap(each -> task.getElements().getAllMembers(each).stream())
                        .filter(member -> member.getSimpleName().contentEquals(name))
                        .map(member -> {
                            Successor successor = successor(member, Relation.RENAMED);
                            return successor == null ? name : successor.name().name();
                        })
                        .distinct()
                        .toList();
            }
        }
        return List.of();
    }
}
