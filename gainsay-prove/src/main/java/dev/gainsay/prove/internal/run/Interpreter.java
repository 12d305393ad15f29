package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.AssertPatterns;
import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.bytecode.internal.flow.Block;
import dev.gainsay.bytecode.internal.flow.ControlFlow;
import dev.gainsay.prove.internal.term.Op;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Runs the instructions of a block. */
final class Interpreter implements Opcodes {
    private static final String OUT_OF_BOUNDS = "java/lang/ArrayIndexOutOfBoundsException";
    private static final List<Type> ARRAY_KINDS = Stream.of("I", "J", "F", "D", "Ljava/lang/Object;", "B", "C", "S")
            .map(Type::getType)
            .toList();

    private final Machine machine;
    private final SharedRunState world;
    private final Terms terms;
    private final Heap heap;

    Interpreter(Machine machine) {
        this.machine = machine;
        world = machine.world;
        terms = world.terms;
        heap = machine.heap;
    }

    void run(Frame frame, int index, State state) {
        Block block = frame.graph.block(index);
        frame.block = index;
        machine.enter(frame, state, block.instructions().size());
        for (int i = 0; i < block.instructions().size() && !state.isDead(); i++) {
            frame.line = block.lines().get(i);
            Term guard = state.guard();
            try {
                step(frame, state, block.instructions().get(i));
            } catch (Unmodelled e) {
                machine.gap(frame, guard, e);
                return;
            }
        }
        frame.send(index + 1, state);
    }

    private void step(Frame frame, State state, AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        state.stack.replaceAll(value -> heap.resolve(state, value));
        if (opcode == JSR || opcode == RET) {
            throw new Unmodelled("uses a subroutine");
        } else if (opcode <= LDC) {
            load(state, instruction);
        } else if (instruction instanceof VarInsnNode local) {
            if (opcode <= ALOAD) {
                state.push(state.local(local.var));
            } else {
                state.locals[local.var] = state.pop();
            }
        } else if (instruction instanceof IincInsnNode increment) {
            state.locals[increment.var] = terms.binary(Op.ADD, state.local(increment.var), increment.incr);
        } else if (opcode <= SASTORE) {
            element(frame, state, opcode);
        } else if (opcode <= DCMPG) {
            machine.arithmetic.run(frame, state, opcode);
        } else if (!ControlFlow.targets(instruction).isEmpty()) {
            jump(frame, state, instruction);
        } else if (opcode <= RETURN) {
            Type result = Type.getReturnType(frame.body.node().desc);
            state.stack = opcode == RETURN
                    ? new ArrayList<>()
                    : new ArrayList<>(List.of(machine.arithmetic.narrow(state.pop(), result)));
            frame.send(Frame.RETURNED, frame.split(state, terms.of(true)));
        } else if (instruction instanceof FieldInsnNode access) {
            field(frame, state, access);
        } else if (instruction instanceof MethodInsnNode call) {
            machine.calls.invoke(frame, state, call, frame.linkage());
        } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
            machine.calls.link(frame, state, dynamic);
        } else if (instruction instanceof TypeInsnNode typed) {
            typed(frame, state, typed);
        } else if (instruction instanceof IntInsnNode array) {
            allocate(frame, state, "[" + "ZCFDBSIJ".charAt(array.operand - T_BOOLEAN));
        } else if (opcode == MULTIANEWARRAY) {
            throw new Unmodelled("makes an array of several dimensions");
        } else {
            Term object = state.pop();
            frame.checkNotNull(state, object);
            if (opcode == ARRAYLENGTH) {
                state.push(heap.length(object));
            } else if (opcode == ATHROW) {
                claimIfKeptError(frame, state, object);
                frame.raise(state, object);
            } else if (!state.isDead()) {
                machine.outside.synchronise(state, opcode == MONITORENTER ? "lock" : "unlock", List.of(object));
            }
        }
    }

    /** An {@code AssertionError} from before the call fails where it is thrown, as a new one does where it is made. */
    private void claimIfKeptError(Frame frame, State state, Term exception) {
        if (!machine.goal.asserts() || machine.goal == Goal.PROPERTY || machine.statics.isInitialising()) {
            return;
        }
        State failing = frame.split(
                state,
                terms.mapLeaves(
                        exception,
                        leaf -> !SharedRunState.isNew(leaf) && mayBeError(world.typeOf(leaf))
                                ? machine.classes.isA(leaf, AssertPatterns.ERROR)
                                : terms.of(false)));
        if (!failing.isDead()) {
            machine.fail(frame, failing, "");
        }
        if (!failing.isDead()) {
            frame.raise(failing, exception);
        }
    }

    private boolean mayBeError(String type) {
        return machine.code.isSubtype(type, AssertPatterns.ERROR)
                || machine.code.isSubtype(AssertPatterns.ERROR, type)
                || machine.code.is(type, ACC_INTERFACE);
    }

    private void load(State state, AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof LdcInsnNode constant) {
            state.push(machine.constant(constant.cst));
        } else if (instruction instanceof IntInsnNode small) {
            state.push(terms.of(small.operand));
        } else if (opcode >= DCONST_0) {
            state.push(terms.floating(Sort.DOUBLE, opcode - DCONST_0));
        } else if (opcode >= FCONST_0) {
            state.push(terms.floating(Sort.FLOAT, opcode - FCONST_0));
        } else if (opcode >= LCONST_0) {
            state.push(terms.constant(Sort.LONG, opcode - LCONST_0));
        } else if (opcode != NOP) {
            state.push(opcode == ACONST_NULL ? world.nothing() : terms.of(opcode - ICONST_0));
        }
    }

    private void jump(Frame frame, State state, AbstractInsnNode instruction) {
        List<LabelNode> targets = ControlFlow.targets(instruction);
        if (instruction instanceof JumpInsnNode) {
            boolean always = instruction.getOpcode() == GOTO;
            Term taken = always ? terms.of(true) : machine.arithmetic.condition(state, instruction.getOpcode());
            boolean ofAssert = instruction.getPrevious() instanceof FieldInsnNode field
                    && field.name.equals(AssertPatterns.SWITCH);
            frame.decided.set(frame.block, taken.isConstant() && !always && !ofAssert);
            frame.send(frame.graph.indexOf(targets.get(0)), frame.split(state, taken));
            return;
        }
        Term key = state.pop();
        List<Integer> cases = ControlFlow.cases(instruction);
        LabelNode otherwise = targets.get(cases.size());
        for (int i = 0; i < cases.size(); i++) {
            if (!targets.get(i).equals(otherwise)) {
                frame.send(
                        frame.graph.indexOf(targets.get(i)), frame.split(state, terms.eq(key, terms.of(cases.get(i)))));
            }
        }
        frame.send(frame.graph.indexOf(otherwise), frame.split(state, terms.of(true)));
    }

    private void element(Frame frame, State state, int opcode) {
        Type kind = ARRAY_KINDS.get(opcode - (opcode >= IASTORE ? IASTORE : IALOAD));
        List<Term> operands = state.pop(opcode >= IASTORE ? 3 : 2);
        Term array = operands.get(0);
        Term index = operands.get(1);
        frame.checkNotNull(state, array);
        frame.checkIndex(state, index, heap.length(array), OUT_OF_BOUNDS);
        if (state.isDead()) {
            return;
        }
        world.assumptions.add(Assumption.ONE_THREAD);
        if (opcode < IASTORE) {
            Term value = machine.arithmetic.narrow(heap.element(state, array, kind, index), kind);
            state.push(
                    opcode == AALOAD
                            ? terms.mapLeaves(
                                    value, leaf -> machine.classes.seenAs(leaf, Type.getObjectType(world.typeOf(leaf))))
                            : value);
            return;
        }
        Term value = machine.arithmetic.narrow(operands.get(2), kind);
        if (opcode == AASTORE && !value.isConstant(0)) {
            Term fits = heap.overObjects(array, leaf -> {
                String type = machine.classes.exact(leaf);
                if (type == null || !type.startsWith("[")) {
                    world.testsAnyClass = true;
                    return terms.apply(
                            "can hold", Sort.BOOL, List.of(world.classOf(leaf), machine.classes.classOf(value)));
                }
                return machine.classes.isA(value, Heap.component(type).getInternalName());
            });
            frame.check(state, terms.or(machine.arithmetic.isNull(value), fits), "java/lang/ArrayStoreException");
        }
        heap.update(state, array, leaf -> heap.cell(kind, leaf), row -> terms.store(row, index, value));
    }

    private void field(Frame frame, State state, FieldInsnNode access) {
        Code.Field field = frame.linkage().field(access);
        int opcode = access.getOpcode();
        int depth = opcode == GETFIELD ? 1 : 2;
        if (field.is(ACC_VOLATILE)
                && (opcode <= PUTSTATIC || !SharedRunState.isNew(state.stack.get(state.stack.size() - depth)))) {
            machine.outside.synchronise(
                    state,
                    opcode + " " + field.key(),
                    opcode <= PUTSTATIC ? List.of() : List.of(state.stack.get(state.stack.size() - depth)));
            state.stack.replaceAll(value -> heap.resolve(state, value));
        } else if (Models.isModel(field.owner())) {
            int at = state.stack.size() - depth;
            state.stack.set(at, heap.unpublished(frame, state, state.stack.get(at)));
        }
        if (opcode == GETSTATIC) {
            Term known = machine.library.field(field);
            state.push(known != null ? known : machine.statics.read(state, field));
        } else if (opcode == PUTSTATIC) {
            machine.statics.write(state, field, machine.arithmetic.narrow(state.pop(), field.type()));
        } else if (opcode == GETFIELD) {
            Term object = machine.classes.seenAs(state.pop(), Type.getObjectType(access.owner));
            frame.checkNotNull(state, object);
            if (!state.isDead()) {
                state.push(machine.classes.seenAs(
                        heap.overObjects(object, leaf -> read(state, field, leaf)), field.type()));
            }
        } else {
            Term value = machine.arithmetic.narrow(state.pop(), field.type());
            Term object = state.pop();
            frame.checkNotNull(state, object);
            if (!Heap.objects(object).stream().allMatch(SharedRunState::isNew)) {
                world.exposed.add(field.owner());
                world.assumptions.add(Assumption.ONE_THREAD);
            }
            heap.update(state, object, leaf -> heap.cell(field, leaf), before -> value);
        }
    }

    Term read(State state, Code.Field field, Term leaf) {
        Type boxed = Library.unboxed(field.owner());
        if (boxed != null && !SharedRunState.isNew(leaf)) {
            return machine.library.unbox(field.owner(), boxed, leaf);
        } else if (!SharedRunState.isNew(leaf)) {
            boolean constant = leaf.isConstant() && machine.code.is(world.typeOf(leaf), ACC_ENUM);
            Term fixed = constant ? machine.statics.fieldOfConstant(leaf, field) : null;
            if (fixed != null) {
                return fixed;
            } else if (field.owner().equals("java/lang/Enum") || machine.statics.isInitialising()) {
                throw new Unmodelled("reads " + field.node().name + " of an object that is not known");
            }
            world.consulted.add(constant ? world.typeOf(leaf) : field.owner());
            world.assumptions.add(Assumption.ONE_THREAD);
        }
        return heap.read(state, leaf, object -> heap.cell(field, object));
    }

    private void typed(Frame frame, State state, TypeInsnNode instruction) {
        String type = instruction.desc;
        frame.linkage().type(type, instruction.getOpcode() == NEW);
        switch (instruction.getOpcode()) {
            case NEW -> {
                if (machine.code.isSubtype(type, AssertPatterns.ERROR)
                        && machine.goal.asserts()
                        && !machine.statics.isInitialising()) {
                    if (!AssertPatterns.isThrown(instruction)) {
                        throw new Unmodelled("makes an AssertionError that it does not throw at once");
                    }
                    machine.fail(
                            frame, state, type.equals(AssertPatterns.ERROR) ? AssertPatterns.message(instruction) : "");
                }
                if (!state.isDead()) {
                    state.push(make(frame, type));
                }
            }
            case ANEWARRAY ->
                allocate(frame, state, "[" + Type.getObjectType(type).getDescriptor());
            case INSTANCEOF -> state.push(terms.flag(machine.classes.isA(state.pop(), type)));
            default -> state.push(cast(frame, state, state.pop(), type));
        }
    }

    Term make(Frame frame, String type) {
        machine.statics.touch(type);
        boolean accidental = frame.body.isJdk() && !frame.body.owner().matches("java/(util/Objects|lang/Math)");
        Term object = world.make(type, terms.of(0), accidental);
        if (type.equals(Library.OPTIONAL) || Models.isModel(type)) {
            world.withoutIdentity.add(object);
        }
        return object;
    }

    Term cast(Frame frame, State state, Term value, String type) {
        frame.check(
                state,
                terms.mapLeaves(value, leaf -> terms.or(terms.isZero(leaf), machine.classes.isA(leaf, type))),
                "java/lang/ClassCastException");
        return machine.classes.seenAs(value, Type.getObjectType(type));
    }

    private void allocate(Frame frame, State state, String type) {
        Term length = state.pop();
        frame.check(state, terms.le(terms.of(0), length), "java/lang/NegativeArraySizeException");
        state.push(world.make(type, length, false));
    }
}
