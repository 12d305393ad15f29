package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.Linkage;
import dev.gainsay.bytecode.internal.code.MethodBody;
import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.prove.internal.term.Op;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The instances of functional interfaces that a run makes. */
final class Lambdas implements Opcodes {
    /** The method that one calls, and the arguments that it starts with. */
    record Lambda(
            String name, Type erased, Type instantiated, MethodInsnNode target, Linkage maker, List<Term> captured) {
        MethodBody body() {
            return maker.method(target);
        }
    }

    private final Map<Term, Lambda> made = new HashMap<>();
    private final Machine machine;
    private final SharedRunState world;

    Lambdas(Machine machine) {
        this.machine = machine;
        world = machine.world;
    }

    boolean has(Term leaf) {
        return made.containsKey(leaf);
    }

    @Nullable
    Lambda get(Term leaf) {
        return made.get(leaf);
    }

    Term make(Frame frame, InvokeDynamicInsnNode dynamic, List<Term> captured) {
        Term lambda = world.make(Type.getReturnType(dynamic.desc).getInternalName());
        Object[] parts = dynamic.bsmArgs;
        MethodInsnNode target = Linkage.callOf((Handle) parts[1]);
        var unused = frame.linkage().method(target);
        made.put(lambda, new Lambda(dynamic.name, (Type) parts[0], (Type) parts[2], target, frame.linkage(), captured));
        world.withoutIdentity.add(lambda);
        return lambda;
    }

    /** Two lambdas are alike if they have the same code and have captured equal values. */
    Contents contents(Term leaf) {
        Lambda lambda = Objects.requireNonNull(made.get(leaf));
        MethodBody body = lambda.body();
        MethodInsnNode target = lambda.target;
        String code = target.getOpcode() + " " + target.owner + "." + target.name + target.desc;
        if (!body.isJdk() && body.is(ACC_SYNTHETIC)) {
            code = machine.abstraction.nameOf(body) + body.inputs();
            machine.unseen.add(new Unseen.Body(body));
        } else if (!Models.isModel(target.owner)) {
            Set<String> handed = Stream.concat(
                            body.inputs().stream(), Stream.of(lambda.instantiated.getArgumentTypes()))
                    .filter(type -> type.getSort() >= Type.ARRAY)
                    .map(Type::getInternalName)
                    .collect(Collectors.toSet());
            machine.unseen.add(new Unseen.Invocation(
                    target.getOpcode() == INVOKEVIRTUAL, target.owner, target.name, target.desc, handed));
            if (body.isConstructor()) {
                world.exposed.add(target.owner);
            }
        } else {
            // A model's lambda may compare, hash or print whatever passes through it.
            machine.unseen.add(Unseen.Invocation.ofAnyObject());
        }
        if (!machine.code.isJdk(world.typeOf(leaf))) {
            machine.unseen.add(new Unseen.Defaults(world.typeOf(leaf)));
        }
        machine.outside.admit(body);
        world.handsOverLambda = true;
        world.assumptions.add(Assumption.VALUES);
        return new Contents(
                world.typeOf(leaf) + lambda.instantiated + code,
                lambda.captured.stream().map(Contents.Part::new).toList());
    }

    /** Runs a call on a lambda if it is of the one method that the lambda implements, and says whether it was. */
    boolean runs(Frame frame, State state, MethodInsnNode call, List<Term> arguments) {
        Lambda lambda = made.get(arguments.get(0));
        if (lambda == null
                || !lambda.name.equals(call.name)
                || !lambda.erased.getDescriptor().equals(call.desc)) {
            return false;
        }
        MethodBody body = lambda.body();
        int first = lambda.captured.size() + (body.isConstructor() ? 1 : 0);
        if (body.isConstructor()) {
            Term object = machine.interpreter.make(frame, lambda.target.owner);
            state.stack.addAll(List.of(object, object));
        }
        state.stack.addAll(lambda.captured);
        for (int i = 1; i < arguments.size() && !state.isDead(); i++) {
            Type type = lambda.instantiated.getArgumentTypes()[i - 1];
            state.push(arguments.get(i));
            convert(frame, state, lambda.erased.getArgumentTypes()[i - 1], type);
            convert(frame, state, type, body.inputs().get(first + i - 1));
        }
        if (!state.isDead()) {
            machine.calls.invoke(frame, state, lambda.target, lambda.maker);
        }
        Type result = body.isConstructor() ? Type.getObjectType(body.owner()) : Type.getReturnType(lambda.target.desc);
        if (lambda.erased.getReturnType().getSort() != Type.VOID) {
            convert(frame, state, result, lambda.erased.getReturnType());
        } else if (result.getSort() != Type.VOID && !state.isDead()) {
            state.pop();
        }
        return true;
    }

    /** Casts, boxes, unboxes or widens the top of the stack. */
    private void convert(Frame frame, State state, Type from, Type to) {
        if (state.isDead() || from.equals(to)) {
            return;
        }
        Term value = machine.heap.resolve(state, state.pop());
        Type unboxed = from.getSort() == Type.OBJECT ? Library.unboxed(from.getInternalName()) : null;
        if (from.getSort() < Type.ARRAY && to.getSort() < Type.ARRAY) {
            state.push(world.terms.unary(Op.CONVERT, Sort.of(to), value));
        } else if (from.getSort() < Type.ARRAY
                && (to.getInternalName().equals(Code.OBJECT)
                        || to.getInternalName().equals(Library.box(from)))) {
            state.push(world.texts.box(Library.box(from), from, value));
        } else if (from.getSort() >= Type.ARRAY && to.getSort() >= Type.ARRAY) {
            state.push(
                    machine.code.isSubtype(from.getInternalName(), to.getInternalName())
                            ? value
                            : machine.interpreter.cast(frame, state, value, to.getInternalName()));
        } else if (unboxed != null) {
            frame.checkNotNull(state, value);
            state.push(world.terms.unary(
                    Op.CONVERT, Sort.of(to), machine.library.unbox(from.getInternalName(), unboxed, value)));
        } else {
            throw new Unmodelled(
                    "calls a method reference that converts " + from.getClassName() + " to " + to.getClassName());
        }
    }
}
