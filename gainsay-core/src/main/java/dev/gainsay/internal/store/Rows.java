package dev.gainsay.internal.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.Checksum;

/**
 * A stored table: a heading that names its format, rows of cells between tabs, and a checksum, so that a file which was
 * cut short or altered is never half believed.
 */
public final class Rows {
    private Rows() {}

    /** 64 bits that tell contents apart, unless someone sets out to make two alike. */
    public static String digest(byte[] bytes) {
        Checksum one = new CRC32();
        Checksum other = new CRC32C();
        one.update(bytes);
        other.update(bytes);
        return join(one, other);
    }

    /** The same for a file of any size. */
    public static String digest(Path file) throws IOException {
        Checksum one = new CRC32();
        Checksum other = new CRC32C();
        try (InputStream in = new CheckedInputStream(new CheckedInputStream(Files.newInputStream(file), one), other)) {
            in.transferTo(OutputStream.nullOutputStream());
        }
        return join(one, other);
    }

    private static String join(Checksum one, Checksum other) {
        return HexFormat.of().toHexDigits(one.getValue() << 32 | other.getValue());
    }

    /** Escaping keeps a lone surrogate apart from the question mark that UTF-8 would make of it. */
    public static String digest(String text) {
        return digest(escape(new StringBuilder(), text).toString().getBytes(UTF_8));
    }

    public static byte[] write(String heading, List<List<String>> rows) {
        StringBuilder text = new StringBuilder(heading).append('\n');
        for (List<String> row : rows) {
            for (int i = 0; i < row.size(); i++) {
                escape(i == 0 ? text : text.append('\t'), row.get(i));
            }
            text.append('\n');
        }
        String sum = digest(text.toString().getBytes(UTF_8));
        return text.append(sum).append('\n').toString().getBytes(UTF_8);
    }

    /**
     * Reads what {@link #write} wrote.
     *
     * @throws IOException also if the file is damaged, or of another format
     */
    public static List<List<String>> read(String heading, Path file) throws IOException {
        String text = new String(Files.readAllBytes(file), UTF_8).replace("\r\n", "\n");
        int end = text.lastIndexOf('\n', text.length() - 2) + 1;
        String body = text.substring(0, end);
        if (!text.substring(end).equals(digest(body.getBytes(UTF_8)) + "\n")) {
            throw new IOException("it is damaged");
        } else if (!body.startsWith(heading + "\n")) {
            throw new IOException("another release of Gainsay wrote it");
        }
        List<List<String>> rows = new ArrayList<>();
        body.lines().skip(1).forEach(line -> {
            List<String> row = Arrays.asList(line.split("\t", -1));
            row.replaceAll(Rows::unescape);
            rows.add(row);
        });
        return rows;
    }

    private static StringBuilder escape(StringBuilder into, String cell) {
        int from = 0;
        for (int i = 0; i < cell.length(); i++) {
            char c = cell.charAt(i);
            if (c < ' ' || c == '\\' || Character.isSurrogate(c)) {
                into.append(cell, from, i).append('\\').append(HexFormat.of().toHexDigits(c));
                from = i + 1;
            }
        }
        return from == 0 ? into.append(cell) : into.append(cell, from, cell.length());
    }

    private static String unescape(String cell) {
        if (cell.indexOf('\\') < 0) {
            return cell;
        }
        StringBuilder plain = new StringBuilder();
        for (int i = 0; i < cell.length(); i += cell.charAt(i) == '\\' ? 5 : 1) {
            plain.append(cell.charAt(i) == '\\' ? (char) HexFormat.fromHexDigits(cell, i + 1, i + 5) : cell.charAt(i));
        }
        return plain.toString();
    }
}
