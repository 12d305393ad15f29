package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.Code;
import dev.gainsay.bytecode.internal.code.Unmodelled;
import dev.gainsay.prove.internal.term.Op;
import dev.gainsay.prove.internal.term.Sort;
import dev.gainsay.prove.internal.term.Term;
import dev.gainsay.prove.internal.term.Terms;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** The instructions that only compute with the operand stack, and the conditions of jumps. */
final class StackInstructions implements Opcodes {
    private static final List<Sort> SORTS = List.of(Sort.INT, Sort.LONG, Sort.FLOAT, Sort.DOUBLE);

    private final SharedRunState world;
    private final Terms terms;
    private final Code code;

    /** The operands of each comparison of longs, so that a jump can compare them directly. */
    private final Map<Term, List<Term>> compared = new HashMap<>();

    StackInstructions(SharedRunState world, Code code) {
        this.code = code;
        this.world = world;
        terms = world.terms;
    }

    /** Runs an instruction from {@code POP} to {@code DCMPG}, other than {@code IINC}. */
    void run(Frame frame, State state, int opcode) {
        if (opcode <= SWAP) {
            shuffle(state, opcode);
        } else if (opcode >= INEG && opcode <= DNEG) {
            state.push(terms.negate(state.pop()));
        } else if (opcode >= I2L && opcode <= D2F) {
            int from = (opcode - I2L) / 3;
            int to = (opcode - I2L) % 3;
            state.push(terms.unary(Op.CONVERT, SORTS.get(to < from ? to : to + 1), state.pop()));
        } else if (opcode >= I2B && opcode <= I2S) {
            state.push(narrow(
                    state.pop(), opcode == I2B ? Type.BYTE_TYPE : opcode == I2C ? Type.CHAR_TYPE : Type.SHORT_TYPE));
        } else {
            Term b = state.pop();
            Term a = state.pop();
            if (opcode == IDIV || opcode == LDIV || opcode == IREM || opcode == LREM) {
                frame.check(state, terms.not(terms.isZero(b)), "java/lang/ArithmeticException");
            }
            state.push(a.sort().isFloating() ? floating(opcode, a, b) : integral(opcode, a, b));
        }
    }

    private Term integral(int opcode, Term a, Term b) {
        if (opcode == LCMP) {
            Term sign = terms.ite(terms.lt(a, b), terms.of(-1), terms.flag(terms.lt(b, a)));
            if (!sign.isConstant()) {
                compared.put(sign, List.of(a, b));
            }
            return sign;
        }
        Op op = switch (opcode & ~1) {
            case IADD -> Op.ADD;
            case ISUB -> Op.SUB;
            case IMUL -> Op.MUL;
            case IDIV -> Op.DIV;
            case IREM -> Op.REM;
            case ISHL -> Op.SHL;
            case ISHR -> Op.SHR;
            case IUSHR -> Op.USHR;
            case IAND -> Op.BIT_AND;
            case IOR -> Op.BIT_OR;
            default -> Op.XOR;
        };
        return terms.binary(op, a, terms.unary(Op.CONVERT, a.sort(), b));
    }

    private Term floating(int opcode, Term a, Term b) {
        Term unequal = terms.not(terms.binary(Op.FLOAT_EQ, a, b));
        return switch (opcode) {
            case FADD, DADD -> terms.binary(Op.FLOAT_ADD, a, b);
            case FSUB, DSUB -> terms.binary(Op.FLOAT_ADD, a, terms.negate(b));
            case FMUL, DMUL -> terms.binary(Op.FLOAT_MUL, a, b);
            case FDIV, DDIV -> terms.binary(Op.FLOAT_DIV, a, b);
            case FREM, DREM -> terms.apply(a.sort().name() + " %", a.sort(), List.of(a, b));
            case FCMPL, DCMPL ->
                terms.ite(terms.binary(Op.FLOAT_LT, b, a), terms.of(1), terms.ite(unequal, terms.of(-1), terms.of(0)));
            default -> terms.ite(terms.binary(Op.FLOAT_LT, a, b), terms.of(-1), terms.flag(unequal));
        };
    }

    /** What is left of an int in a narrower type. A value of any other type is left whole. */
    Term narrow(Term value, Type type) {
        int spare = type.getSort() == Type.BYTE ? 24 : 16;
        return switch (type.getSort()) {
            case Type.BOOLEAN -> mask(value, 1);
            case Type.CHAR -> mask(value, Character.MAX_VALUE);
            case Type.BYTE, Type.SHORT ->
                value.low() >= Integer.MIN_VALUE >> spare && value.high() <= Integer.MAX_VALUE >> spare
                        ? value
                        : terms.binary(Op.SHR, terms.binary(Op.SHL, value, spare), spare)
                                .within(Integer.MIN_VALUE >> spare, Integer.MAX_VALUE >> spare);
            default -> value;
        };
    }

    private Term mask(Term value, int bits) {
        return value.low() >= 0 && value.high() <= bits
                ? value
                : terms.binary(Op.BIT_AND, value, bits).within(0, bits);
    }

    private static void shuffle(State state, int opcode) {
        List<Term> top = take(state, opcode == POP2 || (opcode >= DUP2 && opcode <= DUP2_X2) ? 2 : 1);
        if (opcode >= DUP) {
            List<Term> below = take(state, opcode == SWAP ? 1 : (opcode - DUP) % 3);
            state.stack.addAll(top);
            state.stack.addAll(below);
            if (opcode != SWAP) {
                state.stack.addAll(top);
            }
        }
    }

    private static List<Term> take(State state, int slots) {
        int count = 0;
        for (int taken = 0; taken < slots; count++) {
            taken += state.stack.get(state.stack.size() - 1 - count).sort().width() / 32;
        }
        return state.pop(count);
    }

    /** When a conditional jump is taken. */
    Term condition(State state, int opcode) {
        if (opcode == IFNULL || opcode == IFNONNULL) {
            Term isNull = isNull(state.pop());
            return opcode == IFNULL ? isNull : terms.not(isNull);
        }
        List<Term> operands = state.pop(opcode <= IFLE ? 1 : 2);
        if (operands.size() == 1) {
            operands = compared.getOrDefault(operands.get(0), List.of(operands.get(0), terms.of(0)));
        }
        Term a = operands.get(0);
        Term b = operands.get(1);
        Term test = switch ((opcode - IFEQ) % 6 / 2) {
            case 0 -> opcode >= IF_ACMPEQ ? identical(a, b) : terms.eq(a, b);
            case 1 -> terms.lt(a, b);
            default -> terms.lt(b, a);
        };
        return (opcode - IFEQ) % 2 == 0 ? test : terms.not(test);
    }

    Term isNull(Term reference) {
        return terms.mapLeaves(reference, terms::isZero);
    }

    private Term identical(Term a, Term b) {
        if (mayBeReused(a, b) || mayBeReused(b, a)) {
            throw new Unmodelled("compares a lambda, an Optional or an unmodifiable list with ==");
        }
        world.comparesIdentity |= mayBeValue(a) && mayBeValue(b);
        return terms.mapLeaves(a, one -> terms.mapLeaves(b, other -> terms.eq(one, other)));
    }

    /** The JDK is free to hand out some objects again, even from before the call. */
    private boolean mayBeReused(Term a, Term b) {
        return a.leaves().stream().anyMatch(world.withoutIdentity::contains)
                && Heap.objects(b).stream()
                        .anyMatch(leaf -> !SharedRunState.isNew(leaf) || world.withoutIdentity.contains(leaf));
    }

    private boolean mayBeValue(Term reference) {
        return Heap.objects(reference).stream()
                .filter(leaf -> !SharedRunState.isNew(leaf))
                .map(world::typeOf)
                .anyMatch(type ->
                        type.startsWith("java/") && !type.equals("java/lang/Class") && !code.is(type, ACC_ENUM));
    }
}
