package dev.gainsay.worker.internal.world;

import dev.gainsay.agent.internal.simulation.SurroundingsUse.Aspect;
import dev.gainsay.internal.expr.Expr;
import dev.gainsay.internal.expr.Expr.Abridged;
import dev.gainsay.internal.expr.Expr.ArrayOf;
import dev.gainsay.internal.expr.Expr.Call;
import dev.gainsay.internal.expr.Expr.Literal;
import dev.gainsay.internal.expr.Members;
import dev.gainsay.internal.tape.Chance;
import dev.gainsay.internal.tape.Tape;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Checksum;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/** Compresses, encodes or signs drawn content in the ways that the code has been seen to undo, so that the search is inside. */
public final class Wrappings {
    private static final Method HEX_FORMAT = Members.method(HexFormat.class, "of");
    private static final Method PARSE_HEX = Members.method(HexFormat.class, "parseHex", CharSequence.class);
    private static final int MOST_LAYERS = 2;

    private record Layer(Aspect sign, String name, UnaryOperator<byte[]> wrap) {}

    private static final List<Layer> LAYERS = layers();

    private final Set<Aspect> used;

    /** It reads {@code used} as that grows. */
    Wrappings(Set<Aspect> used) {
        this.used = used;
    }

    private static List<Layer> layers() {
        List<Layer> layers = new ArrayList<>(List.of(
                new Layer(Aspect.BASE64, "base64", Base64.getEncoder()::encode),
                new Layer(Aspect.BASE64, "base64Url", Base64.getUrlEncoder().withoutPadding()::encode),
                new Layer(Aspect.GZIP, "gzip", bytes -> through(GZIPOutputStream::new, bytes)),
                new Layer(Aspect.DEFLATE, "deflate", bytes -> through(DeflaterOutputStream::new, bytes)),
                new Layer(Aspect.DEFLATE, "rawDeflate", Wrappings::rawDeflate),
                new Layer(Aspect.ZIP, "zip", bytes -> zip(List.of("a.txt"), bytes)),
                new Layer(Aspect.ZIP, "zipWithFolder", bytes -> zip(List.of("a/", "a/b.txt", "c.txt"), bytes)),
                new Layer(Aspect.ZIP, "zipLeadingOut", bytes -> zip(List.of("../a.txt"), bytes))));
        addSums(Aspect.CRC32, "Crc32", CRC32::new, layers);
        addSums(Aspect.ADLER32, "Adler32", Adler32::new, layers);
        return layers;
    }

    private static void addSums(Aspect sign, String name, Supplier<Checksum> sums, List<Layer> layers) {
        for (ByteOrder order : List.of(ByteOrder.BIG_ENDIAN, ByteOrder.LITTLE_ENDIAN)) {
            for (int width : new int[] {Integer.BYTES, Long.BYTES}) {
                String sum = name
                        + (width == Long.BYTES ? "AsLong" : "")
                        + (order == ByteOrder.BIG_ENDIAN ? "" : "LittleEndian");
                UnaryOperator<byte[]> of = bytes -> sum(sums.get(), bytes, order, width);
                layers.add(new Layer(sign, "before" + sum, bytes -> join(bytes, of.apply(bytes))));
                layers.add(new Layer(sign, "after" + sum, bytes -> join(of.apply(bytes), bytes)));
            }
        }
    }

    private List<Layer> draw(Tape tape) {
        Chance chance = used.isEmpty() ? null : tape.chance();
        List<Layer> likely = chance == null
                ? List.of()
                : LAYERS.stream().filter(layer -> used.contains(layer.sign())).toList();
        int planned = chance == null || likely.isEmpty() || chance.oneIn(4) ? 0 : 1 + chance.early(MOST_LAYERS);
        List<Layer> layers = new ArrayList<>(0);
        for (int i = 0; tape.more(i, planned, 0, MOST_LAYERS); i++) {
            int decision = chance == null || likely.isEmpty() ? 0 : LAYERS.indexOf(chance.among(likely));
            layers.add(LAYERS.get((int) tape.decided(0, LAYERS.size() - 1, decision)));
            tape.close();
        }
        return layers;
    }

    byte[] wrap(byte[] content, Tape tape) {
        byte[] bytes = content;
        for (Layer layer : draw(tape)) {
            bytes = layer.wrap().apply(bytes);
        }
        return bytes;
    }

    /** A reader sees {@code gzip(content)}, and the compiler the bytes that come of it. */
    public Expr wrap(Expr content, Tape tape) {
        Expr wrapped = content;
        List<Layer> layers = draw(tape);
        byte[] bytes = layers.isEmpty() ? null : bytesOf(content);
        for (int i = 0; bytes != null && i < layers.size(); i++) {
            bytes = layers.get(i).wrap().apply(bytes);
            Expr hex = new Literal(HexFormat.of().formatHex(bytes), String.class);
            wrapped = new Abridged(
                    Call.on(Call.of(HEX_FORMAT), PARSE_HEX, hex), layers.get(i).name(), List.of(wrapped));
        }
        return wrapped;
    }

    /** Puts one argument into Base64, if it is a text, perhaps after other layers. */
    void wrapText(List<Expr> arguments, int place, Tape tape) {
        Layer last = LAYERS.get(tape.pick(2));
        List<Layer> layers = new ArrayList<>(tape.flag(0.5) ? draw(tape) : List.of());
        layers.add(last);
        if (place < arguments.size()
                && arguments.get(place) instanceof Literal text
                && text.value() instanceof String content) {
            Expr wrapped = text;
            byte[] bytes = content.getBytes(StandardCharsets.UTF_8);
            for (Layer layer : layers) {
                bytes = layer.wrap().apply(bytes);
                Expr encoded = new Literal(new String(bytes, StandardCharsets.ISO_8859_1), String.class);
                wrapped = new Abridged(encoded, layer.name(), List.of(wrapped));
            }
            arguments.set(place, wrapped);
        }
    }

    /** Null unless it is an array of literals, or a text's bytes. */
    private static byte @Nullable [] bytesOf(Expr content) {
        if (content instanceof Call call
                && call.receiver() instanceof Literal text
                && text.value() instanceof String value) {
            return value.getBytes(StandardCharsets.UTF_8);
        } else if (content instanceof ArrayOf array) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            for (Expr element : array.elements()) {
                bytes.write(element instanceof Literal literal && literal.value() instanceof Byte value ? value : 0);
            }
            return bytes.toByteArray();
        }
        return null;
    }

    private interface Filter {
        OutputStream around(OutputStream out) throws IOException;
    }

    private static byte[] through(Filter filter, byte[] content) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = filter.around(bytes)) {
            out.write(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** Without zlib's two bytes before and four after. */
    private static byte[] rawDeflate(byte[] content) {
        byte[] bytes = through(DeflaterOutputStream::new, content);
        return Arrays.copyOfRange(bytes, 2, bytes.length - Integer.BYTES);
    }

    private static byte[] zip(List<String> names, byte[] content) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (String name : names) {
                ZipEntry entry = new ZipEntry(name);
                entry.setTimeLocal(LocalDateTime.of(2020, 1, 1, 0, 0));
                zip.putNextEntry(entry);
                zip.write(content, 0, entry.isDirectory() ? 0 : content.length);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static byte[] sum(Checksum sum, byte[] content, ByteOrder order, int width) {
        sum.update(content);
        ByteBuffer bytes = ByteBuffer.allocate(width).order(order);
        return (width == Long.BYTES ? bytes.putLong(sum.getValue()) : bytes.putInt((int) sum.getValue())).array();
    }

    private static byte[] join(byte[] first, byte[] second) {
        return ByteBuffer.allocate(first.length + second.length)
                .put(first)
                .put(second)
                .array();
    }
}
