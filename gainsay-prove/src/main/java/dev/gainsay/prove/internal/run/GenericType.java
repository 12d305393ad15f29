package dev.gainsay.prove.internal.run;

import dev.gainsay.bytecode.internal.code.Code;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.signature.SignatureReader;
import org.objectweb.asm.signature.SignatureVisitor;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** A declared type with its arguments, as in {@code Map<String, List<Order>>}. What is not known is {@code Object}. */
record GenericType(String name, List<GenericType> arguments) {
    static final GenericType ANY = new GenericType(Code.OBJECT, List.of());

    static GenericType of(String name, GenericType... arguments) {
        return new GenericType(name, List.of(arguments));
    }

    static GenericType ofField(FieldNode field) {
        return field.signature == null ? ANY : parse("()" + field.signature).get(0);
    }

    /** A method's parameters, then its result. The compiler's own parameters are not in a signature. */
    static List<GenericType> ofMethod(MethodNode method) {
        int count = Type.getArgumentCount(method.desc) + 1;
        List<GenericType> all = method.signature == null ? List.of() : parse(method.signature);
        return all.size() == count ? all : Collections.nCopies(count, ANY);
    }

    /** One of so many arguments. A type with another number of them says nothing. */
    GenericType argument(int index, int count) {
        return arguments.size() == count ? arguments.get(index) : ANY;
    }

    Stream<String> names() {
        return Stream.concat(Stream.of(name), arguments.stream().flatMap(GenericType::names));
    }

    private static List<GenericType> parse(String signature) {
        List<Reader> parts = new ArrayList<>();
        new SignatureReader(signature).accept(new SignatureVisitor(Opcodes.ASM9) {
            @Override
            public SignatureVisitor visitParameterType() {
                parts.add(new Reader());
                return parts.get(parts.size() - 1);
            }

            @Override
            public SignatureVisitor visitReturnType() {
                return visitParameterType();
            }
        });
        return parts.stream().map(Reader::type).toList();
    }

    private static final class Reader extends SignatureVisitor {
        private final List<Reader> arguments = new ArrayList<>();
        private String name = Code.OBJECT;

        Reader() {
            super(Opcodes.ASM9);
        }

        GenericType type() {
            return new GenericType(name, arguments.stream().map(Reader::type).toList());
        }

        @Override
        public void visitClassType(String type) {
            name = type;
        }

        @Override
        public void visitInnerClassType(String inner) {
            name += "$" + inner;
            arguments.clear();
        }

        @Override
        public SignatureVisitor visitArrayType() {
            return new Reader();
        }

        @Override
        public void visitTypeArgument() {
            arguments.add(new Reader());
        }

        @Override
        public SignatureVisitor visitTypeArgument(char wildcard) {
            visitTypeArgument();
            return wildcard == SUPER ? new Reader() : arguments.get(arguments.size() - 1);
        }
    }
}
