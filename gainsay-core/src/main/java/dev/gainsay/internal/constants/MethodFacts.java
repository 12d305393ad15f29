package dev.gainsay.internal.constants;

import dev.gainsay.internal.constants.ClassBytes.Body;
import dev.gainsay.internal.constants.ClassBytes.Member;
import dev.gainsay.internal.trial.Frames;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The constants of one method, and what it refers to.
 *
 * <p>There is no model of the operand stack. A constant waits until an instruction ends its expression, which says
 * what it was for: a branch compared it, a {@code throw} made a message of it, and a store or return only kept it.
 */
final class MethodFacts {
    private static final int ICONST_M1 = 2;
    private static final int ICONST_5 = 8;
    private static final int DCONST_1 = 15;
    private static final int BIPUSH = 16;
    private static final int SIPUSH = 17;
    private static final int LDC = 18;
    private static final int LDC_W = 19;
    private static final int LDC2_W = 20;
    private static final int ISTORE = 54;
    private static final int POP2 = 88;
    private static final int IINC = 132;
    private static final int IFEQ = 153;
    private static final int IF_ACMPNE = 166;
    private static final int TABLESWITCH = 170;
    private static final int LOOKUPSWITCH = 171;
    private static final int GETSTATIC = 178;
    private static final int PUTSTATIC = 179;
    private static final int GETFIELD = 180;
    private static final int PUTFIELD = 181;
    private static final int INVOKEVIRTUAL = 182;
    private static final int INVOKESPECIAL = 183;
    private static final int INVOKESTATIC = 184;
    private static final int INVOKEINTERFACE = 185;
    private static final int INVOKEDYNAMIC = 186;
    private static final int NEW = 187;
    private static final int ARRAYLENGTH = 190;
    private static final int ATHROW = 191;
    private static final int WIDE = 196;

    /** The length of each instruction, by its opcode. That of a switch or {@code wide} varies. */
    private static final String LENGTHS = "1".repeat(16) + "2323322222" + "1".repeat(28) + "22222" + "1".repeat(73)
            + "3" + "1".repeat(20) + "3".repeat(16) + "200" + "111111" + "3333333" + "55" + "32311331104" + "3355";

    private static final Set<String> MEASURES = Set.of("size", "length", "count", "codePointCount");
    private static final Set<String> READS_CHARACTERS =
            Set.of("charAt", "codePointAt", "toCharArray", "chars", "codePoints", "indexOf", "lastIndexOf");
    private static final List<String> COMPARES =
            List.of("equal", "compare", "contain", "startswith", "endswith", "indexof", "match", "assert", "than");

    /** A lambda or method reference that the method makes. */
    record Lambda(Member site, Member target) {}

    final List<Object> compared = new ArrayList<>();
    final List<Object> others = new ArrayList<>();

    /** Those of {@link #compared} that met a size or length. */
    final List<Object> sizes = new ArrayList<>();

    final List<Member> calls = new ArrayList<>();
    final List<Lambda> lambdas = new ArrayList<>();
    final List<String> instantiated = new ArrayList<>();

    /** The constructors and static initialisers, of any descriptor, that may have set a field that is read. */
    final List<Member> initialisers = new ArrayList<>();

    private final ClassBytes file;
    private final List<Object> waiting = new ArrayList<>();
    private String lastCall = "";
    private boolean measured;
    private boolean readsCharacters;

    MethodFacts(ClassBytes file, Body body) {
        this.file = file;
        for (int at = body.start(); at < body.end(); ) {
            int opcode = file.u1(at);
            if (opcode == TABLESWITCH || opcode == LOOKUPSWITCH) {
                at = readSwitch(opcode, at + 4 - (at - body.start()) % 4);
            } else if (opcode == WIDE && file.u1(at + 1) == IINC) {
                others.add((long) (short) file.u2(at + 4));
                at += 6;
            } else {
                read(opcode, at + 1);
                at += opcode == WIDE ? 4 : LENGTHS.charAt(opcode) - '0';
            }
        }
        end(others);
        if (readsCharacters) {
            spellCharacters();
        }
    }

    private void read(int opcode, int operand) {
        switch (opcode) {
            case BIPUSH -> push((long) (byte) file.u1(operand));
            case SIPUSH -> push((long) (short) file.u2(operand));
            case LDC -> push(file.constant(file.u1(operand)));
            case LDC_W, LDC2_W -> push(file.constant(file.u2(operand)));
            case IINC -> others.add((long) (byte) file.u1(operand + 1));
            case GETSTATIC, GETFIELD ->
                initialisers.add(new Member(
                        file.member(file.u2(operand)).owner(), opcode == GETSTATIC ? "<clinit>" : "<init>", ""));
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE -> call(file.member(file.u2(operand)));
            case INVOKEDYNAMIC -> link(file.u2(operand));
            case NEW -> instantiated.add(file.className(file.u2(operand)));
            case ARRAYLENGTH -> measured = true;
            case ATHROW -> waiting.clear();
            case PUTSTATIC, PUTFIELD -> end(others);
            default -> {
                if (opcode >= ICONST_M1 && opcode <= DCONST_1) {
                    // Those past iconst_5 are 0, 1 or 2, which chance finds. They only keep a call's arguments in step.
                    push(opcode <= ICONST_5 ? opcode - ICONST_M1 - 1L : 0L);
                } else if (opcode >= IFEQ && opcode <= IF_ACMPNE) {
                    end(compared);
                } else if (opcode >= ISTORE && opcode <= POP2) {
                    end(others);
                }
            }
        }
    }

    /** Returns where the next instruction starts. The keys of a switch on a string are hashes, which say nothing. */
    private int readSwitch(int opcode, int table) {
        boolean dense = opcode == TABLESWITCH;
        int count = dense ? file.s4(table + 8) - file.s4(table + 4) + 1 : file.s4(table + 4);
        for (int i = 0; i < count && !lastCall.equals("hashCode") && !lastCall.equals("ordinal"); i++) {
            push((long) (dense ? file.s4(table + 4) + i : file.s4(table + 8 + 8 * i)));
        }
        end(compared);
        return table + (dense ? 12 + 4 * count : 8 + 8 * count);
    }

    private void call(Member method) {
        lastCall = method.name();
        measured |= MEASURES.contains(lastCall) || lastCall.startsWith("hasSize");
        readsCharacters |= READS_CHARACTERS.contains(lastCall);
        if (Frames.isOurs(method.owner().replace('/', '.'))) {
            // A generator's bounds and a label's name are not what the code under test looks for.
            int count = Math.min(waiting.size(), plainParameters(method.descriptor()));
            waiting.subList(waiting.size() - count, waiting.size()).clear();
            return;
        }
        calls.add(method);
        if (method.owner().startsWith("java/time/LocalDate")
                && method.descriptor().startsWith("(III")) {
            spellDate(plainParameters(method.descriptor()));
        }
        String name = lastCall.toLowerCase(Locale.ROOT);
        for (String word : COMPARES) {
            if (name.contains(word)) {
                end(compared);
            }
        }
    }

    private void link(int index) {
        for (Object argument : file.bootstrapArguments(index)) {
            if (argument instanceof Member target) {
                lambdas.add(new Lambda(file.callSite(index), target));
            } else if (argument instanceof String recipe) {
                // A concatenation's recipe marks where its operands go.
                waiting.addAll(List.of(recipe.replace('\2', '\1').split("\1")));
            }
        }
    }

    private void push(@Nullable Object constant) {
        if (constant instanceof Number || constant instanceof String) {
            waiting.add(constant);
        }
    }

    private void end(List<Object> use) {
        use.addAll(waiting);
        if (measured) {
            sizes.addAll(waiting);
        }
        waiting.clear();
        measured = false;
    }

    /** {@code LocalDate.of(2031, 7, 4)} mentions {@code "2031-07-04"}. */
    private void spellDate(int arguments) {
        int first = waiting.size() - arguments;
        if (first >= 0
                && waiting.get(first) instanceof Long year
                && waiting.get(first + 1) instanceof Long month
                && waiting.get(first + 2) instanceof Long day) {
            waiting.add(String.format(Locale.ROOT, "%04d-%02d-%02d", year, month, day));
        }
    }

    /** A scanner that compares with {@code '<'} and then {@code '%'} mentions each, and {@code "<%"}. */
    private void spellCharacters() {
        String previous = "";
        StringBuilder all = new StringBuilder();
        for (Object constant : List.copyOf(compared)) {
            if (constant instanceof Long code && code >= '\t' && code < Character.MIN_SURROGATE) {
                String character = Character.toString(code.intValue());
                others.add(character);
                others.add(previous + character);
                all.append(character);
                previous = character;
            }
        }
        compared.add(all.toString());
    }

    /** How many parameters are primitives or strings. */
    private static int plainParameters(String descriptor) {
        int count = 0;
        for (String parameter : parameters(descriptor)) {
            count += parameter.length() == 1 || parameter.equals("Ljava/lang/String;") ? 1 : 0;
        }
        return count;
    }

    static List<String> parameters(String descriptor) {
        List<String> parameters = new ArrayList<>();
        for (int start = 1, at = 1; descriptor.charAt(at) != ')'; at++) {
            if (descriptor.charAt(at) != '[') {
                at = descriptor.charAt(at) == 'L' ? descriptor.indexOf(';', at) : at;
                parameters.add(descriptor.substring(start, at + 1));
                start = at + 1;
            }
        }
        return parameters;
    }
}
