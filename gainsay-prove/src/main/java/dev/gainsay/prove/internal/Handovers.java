package dev.gainsay.prove.internal;

import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.prove.internal.run.Unseen;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/** The calls in a method, each with the types that its operands are known to have. It runs no code. */
final class Handovers extends BasicInterpreter {
    private static final String LAMBDAS = "java/lang/invoke/LambdaMetafactory";

    /** The JDK's values, but for its enums. */
    private static final Pattern VALUE = Pattern.compile(
            "java/lang/(String|Boolean|Byte|Character|Short|Integer|Long|Float|Double|Number)|java/math/Big\\w+|java/time/(?!Month$|DayOfWeek$)\\w+");

    /** By {@code owner.name}: what only links one exception to another. */
    private static final Pattern CHAINING =
            Pattern.compile(".*(Exception|Error|Throwable)\\.(<init>|addSuppressed|initCause)");

    /** Stands for null and for a lambda made on the spot, whose body the method names itself. */
    private static final Type HARMLESS = Type.getObjectType("java/lang/Void");

    /** What may be an exception that the method caught. Nothing is known of its type. */
    private static final BasicValue CAUGHT = new BasicValue(Type.getObjectType("caught"));

    private final Map<AbstractInsnNode, List<? extends BasicValue>> operands = new HashMap<>();

    private List<Unseen.Invocation> calls = List.of();
    private boolean comparesValues;
    private boolean passesOnCaught;

    private Handovers() {
        super(Opcodes.ASM9);
    }

    static Handovers of(MethodBody method) {
        Handovers flow = new Handovers();
        try {
            new Analyzer<>(flow).analyze(method.owner(), method.node());
        } catch (AnalyzerException e) {
            throw new Unmodelled("reaches " + method + ", whose code cannot be followed");
        }
        flow.calls = Stream.of(method.node().instructions.toArray())
                .filter(flow.operands::containsKey)
                .flatMap(flow::invocations)
                .distinct()
                .toList();
        flow.operands.clear();
        return flow;
    }

    List<Unseen.Invocation> calls() {
        return calls;
    }

    /** Whether the method applies {@code ==} to a string, a box or another of the JDK's values. */
    boolean comparesValues() {
        return comparesValues;
    }

    /** Whether the method stores, returns or hands over an exception that it caught, other than as the cause of another. */
    boolean passesOnCaught() {
        return passesOnCaught;
    }

    static boolean makesLambda(AbstractInsnNode instruction) {
        return instruction instanceof InvokeDynamicInsnNode dynamic
                && dynamic.bsm.getOwner().equals(LAMBDAS);
    }

    private Stream<Unseen.Invocation> invocations(AbstractInsnNode instruction) {
        List<? extends BasicValue> values = Objects.requireNonNull(operands.get(instruction));
        if (instruction instanceof MethodInsnNode call) {
            boolean virtual = call.getOpcode() == INVOKEVIRTUAL || call.getOpcode() == INVOKEINTERFACE;
            Set<String> handed = handed(call.desc, values);
            if (call.getOpcode() == INVOKESPECIAL && !call.name.equals("<init>")) {
                handed.add(known(values.get(0), Type.getObjectType(call.owner)));
            }
            return Stream.of(new Unseen.Invocation(virtual, call.owner, call.name, call.desc, handed));
        } else if (!(instruction instanceof InvokeDynamicInsnNode dynamic)) {
            return Stream.empty();
        } else if (makesLambda(dynamic) && dynamic.bsmArgs[1] instanceof Handle target) {
            boolean virtual = target.getTag() == H_INVOKEVIRTUAL || target.getTag() == H_INVOKEINTERFACE;
            return Stream.of(new Unseen.Invocation(
                    virtual, target.getOwner(), target.getName(), target.getDesc(), declared(target.getDesc())));
        } else {
            // A concatenation prints its operands, and a record's methods ask its components.
            Set<String> handed =
                    dynamic.bsm.getOwner().endsWith("/ObjectMethods") ? new TreeSet<>() : handed(dynamic.desc, values);
            Stream.of(dynamic.bsmArgs)
                    .filter(Handle.class::isInstance)
                    .map(Handle.class::cast)
                    .filter(part -> part.getTag() == H_GETFIELD)
                    .forEach(part -> handed.addAll(declared("(" + part.getDesc() + ")V")));
            return Stream.of(Unseen.Invocation.of(handed));
        }
    }

    private static Set<String> declared(String descriptor) {
        return Stream.of(Type.getArgumentTypes(descriptor))
                .filter(type -> type.getSort() >= Type.ARRAY)
                .map(Type::getInternalName)
                .collect(Collectors.toSet());
    }

    private static Set<String> handed(String descriptor, List<? extends BasicValue> values) {
        Type[] types = Type.getArgumentTypes(descriptor);
        return IntStream.range(0, types.length)
                .filter(i -> types[i].getSort() >= Type.ARRAY)
                .mapToObj(i -> known(values.get(values.size() - types.length + i), types[i]))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static String known(BasicValue value, Type declared) {
        boolean typed = value.isReference() && !value.equals(BasicValue.REFERENCE_VALUE) && !value.equals(CAUGHT);
        return (typed ? value.getType() : declared).getInternalName();
    }

    @Override
    public BasicValue newExceptionValue(TryCatchBlockNode handler, Frame<BasicValue> frame, Type type) {
        return CAUGHT;
    }

    @Override
    public BasicValue unaryOperation(AbstractInsnNode instruction, BasicValue value) throws AnalyzerException {
        passesOnCaught |=
                value.equals(CAUGHT) && (instruction.getOpcode() == PUTSTATIC || instruction.getOpcode() == ARETURN);
        return instruction.getOpcode() == CHECKCAST && value.equals(CAUGHT)
                ? value
                : super.unaryOperation(instruction, value);
    }

    @Override
    public BasicValue ternaryOperation(
            AbstractInsnNode instruction, BasicValue array, BasicValue index, BasicValue value)
            throws AnalyzerException {
        passesOnCaught |= value.equals(CAUGHT);
        return super.ternaryOperation(instruction, array, index, value);
    }

    @Override
    public BasicValue newValue(@Nullable Type type) {
        if (type == null || type.getSort() < Type.ARRAY) {
            return super.newValue(type);
        }
        return new BasicValue(type.equals(NULL_TYPE) ? HARMLESS : type);
    }

    @Override
    public BasicValue naryOperation(AbstractInsnNode instruction, List<? extends BasicValue> values)
            throws AnalyzerException {
        operands.put(instruction, List.copyOf(values));
        passesOnCaught |= values.contains(CAUGHT)
                && !(instruction instanceof MethodInsnNode call
                        && CHAINING.matcher(call.owner + "." + call.name).matches());
        return makesLambda(instruction) ? newValue(HARMLESS) : super.naryOperation(instruction, values);
    }

    @Override
    public BasicValue binaryOperation(AbstractInsnNode instruction, BasicValue one, BasicValue other)
            throws AnalyzerException {
        passesOnCaught |= instruction.getOpcode() == PUTFIELD && other.equals(CAUGHT);
        boolean withNull = HARMLESS.equals(one.getType()) || HARMLESS.equals(other.getType());
        if (!withNull && (instruction.getOpcode() == IF_ACMPEQ || instruction.getOpcode() == IF_ACMPNE)) {
            comparesValues |= Stream.of(one, other)
                    .filter(BasicValue::isReference)
                    .anyMatch(value ->
                            VALUE.matcher(value.getType().getInternalName()).matches());
        }
        return super.binaryOperation(instruction, one, other);
    }

    @Override
    public BasicValue merge(BasicValue one, BasicValue other) {
        if (one.isReference() && other.isReference() && (one.equals(CAUGHT) || other.equals(CAUGHT))) {
            return CAUGHT;
        }
        return !one.equals(other) && one.isReference() && other.isReference()
                ? BasicValue.REFERENCE_VALUE
                : super.merge(one, other);
    }
}
