package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.Linkage;
import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Finds the method that a call reaches, and enters it. */
final class CallResolver implements Opcodes {
    private static final int MAX_FRAMES = 200;

    private final Machine machine;
    private final SharedRunState world;
    private final Terms terms;
    private final Code code;

    CallResolver(Machine machine) {
        this.machine = machine;
        world = machine.world;
        terms = world.terms;
        code = machine.code;
    }

    void invokeStatic(Frame frame, State state, String owner, String name, String descriptor) {
        invoke(frame, state, new MethodInsnNode(INVOKESTATIC, owner, name, descriptor, false), frame.linkage());
    }

    void invoke(Frame frame, State state, MethodInsnNode call, Linkage caller) {
        int opcode = call.getOpcode();
        List<Term> arguments =
                new ArrayList<>(state.pop(Type.getArgumentCount(call.desc) + (opcode == INVOKESTATIC ? 0 : 1)));
        arguments.replaceAll(value -> machine.heap.resolve(state, value));
        if (opcode != INVOKESTATIC) {
            arguments.set(0, machine.classes.seenAs(arguments.get(0), Type.getObjectType(call.owner)));
            frame.checkNotNull(state, arguments.get(0));
        }
        if (state.isDead()
                || machine.intrinsics.runs(frame, state, call, arguments)
                || machine.library.runsUnresolved(frame, state, call, arguments)) {
            return;
        }
        MethodBody named = caller.method(call);
        if (opcode == INVOKESTATIC) {
            machine.statics.touch(named.owner());
        }
        boolean virtual = opcode != INVOKESTATIC && opcode != INVOKESPECIAL && !named.is(ACC_PRIVATE);
        boolean modelled = opcode != INVOKESTATIC
                && Heap.objects(arguments.get(0)).stream()
                        .anyMatch(leaf -> SharedRunState.isNew(leaf) && Models.of(world.typeOf(leaf)) != null);
        boolean fixed = named.is(ACC_FINAL) || code.is(call.owner, ACC_FINAL) || call.owner.startsWith("[");
        if (virtual && (!fixed || modelled)) {
            dispatch(frame, state, call, named, arguments);
        } else if (modelled && named.isConstructor() && Models.of(call.owner) != null && !Models.isModel(call.owner)) {
            enterModel(frame, state, call, named, arguments);
        } else if (named.key().startsWith(Throwables.THROWABLE + ".addSuppressed")
                && Heap.holdsNew(arguments.get(0))
                && !Heap.holdsNew(arguments.get(1))) {
            State own = Throwables.suppress(machine, frame, state, arguments.get(0), arguments.get(1));
            arguments.set(
                    0, terms.mapLeaves(arguments.get(0), leaf -> SharedRunState.isNew(leaf) ? world.nothing() : leaf));
            enter(frame, state, named, virtual, arguments);
            join(frame, state, List.of(state.copy(state.trail), own));
        } else {
            enter(frame, state, named, virtual, arguments);
        }
    }

    private void dispatch(Frame frame, State state, MethodInsnNode call, MethodBody named, List<Term> arguments) {
        List<State> results = new ArrayList<>();
        Term receiver = arguments.get(0);
        for (Term leaf : Heap.objects(receiver)) {
            State these = frame.split(state, machine.heap.takes(receiver, leaf));
            List<Term> own = new ArrayList<>(arguments);
            own.set(0, leaf);
            if (SharedRunState.isNew(leaf) && !machine.heap.resolve(these, leaf).equals(leaf)) {
                // These are the runs in which it has not been published.
                machine.heap.forward(these, leaf, world.nothing());
            }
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
        if (machine.lambdas.runs(frame, state, call, arguments)) {
            return List.of(state);
        } else if (Models.isModel(call.owner)
                || (SharedRunState.isNew(leaf) && Models.of(world.typeOf(leaf)) != null)) {
            enterModel(frame, state, call, named, arguments);
            return List.of(state);
        }
        String exact = machine.classes.exact(leaf);
        String type = code.isSubtype(world.typeOf(leaf), call.owner) ? world.typeOf(leaf) : call.owner;
        List<String> cases = exact != null ? List.of(exact) : code.cases(type);
        if (cases.isEmpty() || machine.values.isClosed(type)) {
            if (!machine.values.isClosed(type)
                    && (code.isJdk(type)
                            || code.is(type, ACC_INTERFACE | ACC_ABSTRACT)
                            || code.isOverridden(type, call.name, call.desc))) {
                ask(frame, state, type, call, named, arguments);
                return List.of(state);
            } else if (cases.isEmpty()) {
                world.assumptions.add(Assumption.CLOSED_WORLD);
            }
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
            enter(frame, these, selected, true, arguments);
            results.add(these);
        }
        return results;
    }

    /** A call on a new object that has a model, or a call that one model makes on another. */
    private void enterModel(Frame frame, State state, MethodInsnNode call, MethodBody named, List<Term> arguments) {
        Term leaf = arguments.get(0);
        String type = world.typeOf(leaf);
        if (Models.isModel(call.owner)) {
            String model = SharedRunState.isNew(leaf) ? Models.of(type) : null;
            if (model == null || !code.isSubtype(model, call.owner)) {
                throw new Unmodelled("hands over a collection while it is at work on it");
            }
            inline(frame, state, code.method(model, call.name, call.desc), arguments, false);
            return;
        }
        MethodBody model = machine.models.forNew(call, arguments);
        if (model != null) {
            inline(frame, state, model, arguments, false);
        } else if (named.isConstructor() || named.is(ACC_FINAL)) {
            enter(frame, state, named, !named.isConstructor(), arguments);
        } else {
            ask(frame, state, Models.face(type), call, named, arguments);
        }
    }

    /** A call on an object whose code is not known: a question that a collection answers by its contract, or any other. */
    private void ask(
            Frame frame, State state, String type, MethodInsnNode call, MethodBody named, List<Term> arguments) {
        MethodBody model = machine.models.forGiven(type, call, arguments);
        if (model == null) {
            machine.outside.call(frame, state, named, true, arguments);
            return;
        }
        List<Term> given = new ArrayList<>(arguments);
        if (SharedRunState.isNew(given.get(0))) {
            given.set(0, machine.outside.share(state, given.subList(0, 1)).get(0));
        }
        inline(frame, state, model, given, false);
    }

    private void enterJdk(Frame frame, State state, MethodBody callee, boolean virtual, List<Term> arguments) {
        if (!Models.isModel(callee.owner()) && machine.library.runs(frame, state, callee, arguments)) {
            return;
        }
        MethodBody model = Models.isModel(callee.owner()) ? callee : machine.models.forMethod(callee, arguments);
        if (frame.stack().count() > MAX_FRAMES) {
            throw new Unmodelled("nests calls too deeply");
        } else if (model != null || Library.runsAsWritten(callee)) {
            inline(frame, state, model != null ? model : callee, arguments, false);
        } else if (!machine.values.runs(frame, state, callee, arguments)) {
            machine.outside.call(frame, state, callee, virtual, arguments);
        }
    }

    private boolean isHidden(Frame frame, MethodBody callee) {
        return machine.mayCallUnseen()
                && (machine.abstraction.hides(callee)
                        || (machine.abstraction.hidesRecursion()
                                && !callee.is(ACC_SYNTHETIC)
                                && frame.stack().anyMatch(each -> each.body.equals(callee))));
    }

    private void enter(Frame frame, State state, MethodBody callee, boolean virtual, List<Term> arguments) {
        if (state.isDead()) {
            return;
        } else if (callee.isJdk()) {
            enterJdk(frame, state, callee, virtual, arguments);
            return;
        } else if (isHidden(frame, callee)) {
            machine.hid = true;
            machine.outside.call(frame, state, callee, virtual, arguments);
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
            state.push(machine.lambdas.make(frame, dynamic, arguments));
        } else if (linker.equals("java/lang/invoke/StringConcatFactory.makeConcatWithConstants")
                && dynamic.bsmArgs.length == 1) {
            state.push(machine.strings.concatenate(
                    frame,
                    state,
                    (String) dynamic.bsmArgs[0],
                    List.of(Type.getArgumentTypes(dynamic.desc)),
                    arguments));
        } else if (linker.equals("java/lang/runtime/ObjectMethods.bootstrap")) {
            new Records(machine).run(frame, state, dynamic.name, arguments);
        } else {
            throw new Unmodelled("uses " + dynamic.name + " through invokedynamic");
        }
    }
}
