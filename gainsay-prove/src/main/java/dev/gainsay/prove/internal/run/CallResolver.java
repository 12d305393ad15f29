package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.Linkage;
import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Finds the method that a call reaches, and enters it. */
final class CallResolver implements Opcodes {
    private static final int MAX_FRAMES = 200;

    /** An instance of a functional interface: the method that it calls, and the arguments that it starts with. */
    record Lambda(
            String name, Type erased, Type instantiated, MethodInsnNode target, Linkage maker, List<Term> captured) {}

    final Map<Term, Lambda> lambdas = new HashMap<>();

    private final Machine machine;
    private final World world;
    private final Terms terms;
    private final Code code;

    CallResolver(Machine machine) {
        this.machine = machine;
        world = machine.world;
        terms = world.terms;
        code = machine.code;
    }

    void invoke(Frame frame, State state, MethodInsnNode call, Linkage caller) {
        int opcode = call.getOpcode();
        List<Term> arguments =
                new ArrayList<>(state.pop(Type.getArgumentCount(call.desc) + (opcode == INVOKESTATIC ? 0 : 1)));
        if (opcode != INVOKESTATIC) {
            arguments.set(0, machine.classes.seenAs(arguments.get(0), Type.getObjectType(call.owner)));
            frame.checkNotNull(state, arguments.get(0));
        }
        if (state.isDead() || machine.library.runsUnresolved(frame, state, call, arguments)) {
            return;
        }
        MethodBody named = caller.method(call);
        if (opcode == INVOKESTATIC) {
            machine.statics.touch(named.owner());
        }
        if (opcode == INVOKESTATIC
                || opcode == INVOKESPECIAL
                || named.is(ACC_PRIVATE | ACC_FINAL)
                || code.is(call.owner, ACC_FINAL)
                || call.owner.startsWith("[")) {
            enter(frame, state, named, arguments);
        } else {
            dispatch(frame, state, call, named, arguments);
        }
    }

    private void dispatch(Frame frame, State state, MethodInsnNode call, MethodBody named, List<Term> arguments) {
        List<State> results = new ArrayList<>();
        Term receiver = arguments.get(0);
        for (Term leaf : Heap.objects(receiver)) {
            State these = frame.split(state, machine.heap.takes(receiver, leaf));
            List<Term> own = new ArrayList<>(arguments);
            own.set(0, leaf);
            Term guard = these.guard();
            try {
                results.addAll(these.isDead() ? List.of() : dispatchOn(frame, these, call, named, own));
            } catch (Unmodelled e) {
                machine.gap(frame, guard, e);
            }
        }
        join(frame, state, results);
    }

    /** Has a state go on as the ways into which it was split. */
    private void join(Frame frame, State state, List<State> ways) {
        List<State> alive = ways.stream().filter(way -> !way.isDead()).toList();
        frame.end(state);
        if (!alive.isEmpty()) {
            state.stack.clear();
            state.resume(State.merge(terms, alive));
        }
    }

    private List<State> dispatchOn(
            Frame frame, State state, MethodInsnNode call, MethodBody named, List<Term> arguments) {
        Term leaf = arguments.get(0);
        Lambda lambda = lambdas.get(leaf);
        if (lambda != null
                && lambda.name.equals(call.name)
                && lambda.erased.getDescriptor().equals(call.desc)) {
            apply(frame, state, lambda, arguments.subList(1, arguments.size()));
            return List.of(state);
        }
        String exact = machine.classes.exact(leaf);
        String type = code.isSubtype(world.typeOf(leaf), call.owner) ? world.typeOf(leaf) : call.owner;
        List<String> cases = exact != null ? List.of(exact) : code.cases(type);
        if (cases.isEmpty()) {
            if (code.isJdk(type)
                    || code.is(type, ACC_INTERFACE | ACC_ABSTRACT)
                    || code.isOverridden(type, call.name, call.desc)) {
                throw new Unmodelled("calls " + Code.display(call.owner) + "#" + call.name
                        + " on an object whose class is not known");
            }
            world.assumptions.add(Assumption.CLOSED_WORLD);
            cases = List.of(type);
        }
        List<State> results = new ArrayList<>();
        for (String each : cases) {
            boolean last = each.equals(cases.get(cases.size() - 1));
            State these = frame.split(state, last ? terms.of(true) : world.isOneOf(world.classOf(leaf), List.of(each)));
            MethodBody selected = code.method(each, call.name, call.desc);
            boolean hidden = !named.is(ACC_PUBLIC | ACC_PROTECTED)
                    && !Code.folder(named.owner()).equals(Code.folder(selected.owner()));
            if (hidden || selected.is(ACC_PRIVATE | ACC_STATIC) || !code.isSubtype(each, call.owner)) {
                throw new Unmodelled("calls " + named + " on an object that may not override it");
            }
            enter(frame, these, selected, arguments);
            results.add(these);
        }
        return results;
    }

    private void enter(Frame frame, State state, MethodBody callee, List<Term> arguments) {
        if (state.isDead() || machine.library.runs(frame, state, callee, arguments)) {
            return;
        }
        if (machine.tactic.inductive().test(callee.key())) {
            recurse(frame, state, callee, arguments);
        } else if (!isTooDeep(frame, state, callee)) {
            inline(frame, state, callee, arguments, false);
        } else {
            if (machine.isReachable(state)) {
                machine.events.add(new Event.Gap(
                        state.guard(), "the recursion of " + callee + " has no small bound", callee.key()));
            }
            frame.end(state);
        }
    }

    /** A call that the other version does not make is entered, once, in case it leads to one that it does, or to none. */
    private void recurse(Frame frame, State state, MethodBody callee, List<Term> arguments) {
        SymbolicRun model = machine.model;
        boolean unfolds =
                model != null && frame.stack().noneMatch(each -> each.caller != null && each.body.equals(callee));
        State unmatched = frame.split(
                state,
                model != null && unfolds ? terms.not(model.calls(machine.nameOf(callee), arguments)) : terms.of(false));
        if (!state.isDead()) {
            machine.events.add(new Event.Call(state.guard(), callee, arguments));
            if (!machine.goal.compares() && frame.trusted == null) {
                inline(frame, state, callee, arguments, true);
            } else {
                skip(frame, state, callee, arguments);
            }
        }
        if (!unmatched.isDead()) {
            inline(frame, unmatched, callee, arguments, false);
            join(frame, state, List.of(state.copy(state.trail), unmatched));
        }
    }

    private void inline(Frame frame, State state, MethodBody callee, List<Term> arguments, boolean trusting) {
        Frame inner = machine.activate(callee, frame, state, arguments, trusting);
        State thrown = inner.take(Frame.THROWN);
        State returned = inner.take(Frame.RETURNED);
        if (thrown != null) {
            State escaping = state.copy(thrown.trail);
            escaping.resume(thrown);
            frame.raise(escaping, escaping.pop());
        }
        if (returned == null) {
            frame.end(state);
        } else {
            state.resume(returned);
        }
    }

    /** Only the activations count that were reached by a branch on the inputs. */
    private boolean isTooDeep(Frame frame, State state, MethodBody callee) {
        List<PathCondition> starts = frame.stack()
                .filter(each -> each.body.equals(callee))
                .map(each -> each.start)
                .toList();
        return !starts.isEmpty()
                && (frame.stack().count() > MAX_FRAMES
                        || starts.stream().distinct().count() > machine.tactic.depth()
                        || (!starts.get(0).equals(state.trail) && !machine.isReachable(state)));
    }

    /** Stands in for a call of a method that its own proof shows to change nothing. */
    private void skip(Frame frame, State state, MethodBody callee, List<Term> arguments) {
        Type result = Type.getReturnType(callee.node().desc);
        boolean unusual = machine.goal.compares()
                && (machine.inLoops > 0
                        || !state.isClean()
                        || arguments.stream().anyMatch(Heap::holdsNew));
        if (unusual || frame.mayCatch() || result.getSort() >= Type.ARRAY || callee.isConstructor()) {
            throw new Unmodelled(
                    "recurses through " + callee + " with objects, loops or handlers that induction does not cover");
        }
        String name = machine.nameOf(callee);
        if (machine.goal.compares()) {
            Term exception = world.apply(name + " throws", Type.getObjectType("java/lang/Throwable"), arguments);
            frame.raise(frame.split(state, terms.not(terms.isZero(exception))), exception);
        }
        if (result.getSort() != Type.VOID) {
            state.push(
                    machine.goal.compares()
                            ? world.apply(name, result, arguments)
                            : machine.arithmetic.narrow(
                                    terms.fresh(callee.node().name + "(...)", Sort.of(result), world.tick()), result));
        }
    }

    void link(Frame frame, State state, InvokeDynamicInsnNode dynamic) {
        List<Term> arguments = state.pop(Type.getArgumentCount(dynamic.desc));
        String linker = dynamic.bsm.getOwner() + "." + dynamic.bsm.getName();
        if (linker.equals("java/lang/invoke/LambdaMetafactory.metafactory") && !machine.statics.isInitialising()) {
            Term lambda = world.make(Type.getReturnType(dynamic.desc).getInternalName());
            Object[] parts = dynamic.bsmArgs;
            MethodInsnNode target = callOf((Handle) parts[1]);
            var unused = frame.linkage().method(target);
            lambdas.put(
                    lambda,
                    new Lambda(dynamic.name, (Type) parts[0], (Type) parts[2], target, frame.linkage(), arguments));
            world.lambdas.add(lambda);
            state.push(lambda);
        } else if (linker.equals("java/lang/invoke/StringConcatFactory.makeConcatWithConstants")) {
            state.push(machine.library.concatenate(dynamic, arguments));
        } else if (linker.equals("java/lang/runtime/ObjectMethods.bootstrap") && dynamic.name.equals("equals")) {
            state.push(terms.flag(equalRecords(frame, state, dynamic, arguments.get(0), arguments.get(1))));
        } else {
            throw new Unmodelled("uses " + dynamic.name + " through invokedynamic");
        }
    }

    private Term equalRecords(Frame frame, State state, InvokeDynamicInsnNode dynamic, Term one, Term other) {
        String type = frame.body.owner();
        Term equal = machine.classes.isA(other, type);
        world.consulted.add(type);
        for (Code.Field field : code.fields(type)) {
            if (field.type().getSort() >= Type.ARRAY) {
                throw new Unmodelled("uses " + dynamic.name + " of a record that holds objects");
            }
            Function<Term, Cell> cells = leaf -> machine.heap.cell(field, leaf);
            equal = terms.and(
                    equal, terms.eq(machine.heap.read(state, one, cells), machine.heap.read(state, other, cells)));
        }
        return equal;
    }

    private static MethodInsnNode callOf(Handle target) {
        int opcode = switch (target.getTag()) {
            case H_INVOKESTATIC -> INVOKESTATIC;
            case H_INVOKEVIRTUAL, H_INVOKEINTERFACE -> INVOKEVIRTUAL;
            case H_INVOKESPECIAL -> INVOKESPECIAL;
            default -> throw new Unmodelled("calls a constructor through a method reference");
        };
        return new MethodInsnNode(opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
    }

    private void apply(Frame frame, State state, Lambda lambda, List<Term> given) {
        List<Type> wanted = lambda.maker.method(lambda.target).inputs();
        state.stack.addAll(lambda.captured);
        for (int i = 0; i < given.size(); i++) {
            Type type = lambda.instantiated.getArgumentTypes()[i];
            requireAlike(type, wanted.get(lambda.captured.size() + i));
            state.push(
                    type.getSort() >= Type.ARRAY
                            ? machine.interpreter.cast(frame, state, given.get(i), type.getInternalName())
                            : given.get(i));
        }
        Type result = Type.getReturnType(lambda.target.desc);
        boolean dropped = lambda.erased.getReturnType().getSort() == Type.VOID;
        requireAlike(result, dropped ? result : lambda.erased.getReturnType());
        invoke(frame, state, lambda.target, lambda.maker);
        if (dropped && result.getSort() != Type.VOID && !state.isDead()) {
            state.pop();
        }
    }

    private static void requireAlike(Type one, Type other) {
        if (!one.equals(other) && Math.min(one.getSort(), other.getSort()) < Type.ARRAY) {
            throw new Unmodelled("calls a method reference that boxes or widens");
        }
    }
}
