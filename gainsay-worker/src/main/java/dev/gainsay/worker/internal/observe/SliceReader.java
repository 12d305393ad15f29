package dev.gainsay.worker.internal.observe;

import dev.gainsay.worker.internal.observe.AccessPath.Template;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Function;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;

/**
 * The way to read a stream, an iterator or a long list a slice at a time. It may have no end, and an example need show
 * only the slice that differs.
 *
 * @param format source text for a slice, in which {@code SLICE} and {@code END} stand for its bounds
 */
record SliceReader(Class<?> view, String format, Class<?> result, Function<Object, Cursor> opener) {
    /** Reads on from where it stopped. */
    @FunctionalInterface
    interface Cursor {
        /** A list, a text or bytes. It is shorter than asked for only at the end. */
        Object next(int count) throws IOException;
    }

    static final SliceReader ITERABLE = elements(Iterable.class, "%s.spliterator()", iterable -> iterable.iterator());
    static final SliceReader ARRAY = elements(
            Object[].class,
            "java.util.Arrays.spliterator(%s)",
            array -> Arrays.asList(array).iterator());

    @SuppressWarnings("JdkObsolete") // Examined code may return an Enumeration.
    private static final List<SliceReader> ALL = List.of(
            elements(BaseStream.class, "%s.spliterator()", stream -> stream.iterator()),
            elements(Iterator.class, "java.util.Spliterators.spliteratorUnknownSize(%s, 0)", iterator -> iterator),
            ITERABLE,
            elements(
                    Enumeration.class,
                    "java.util.Spliterators.spliteratorUnknownSize(%s.asIterator(), 0)",
                    enumeration -> enumeration.asIterator()),
            elements(Spliterator.class, "%s", spliterator -> Spliterators.iterator((Spliterator<?>) spliterator)),
            new SliceReader(
                    InputStream.class, "%s.readNBytes(END)", byte[].class, in -> ((InputStream) in)::readNBytes),
            new SliceReader(
                    Reader.class,
                    "new java.util.Scanner(%s).findWithinHorizon(\"(?s).*\", END)",
                    String.class,
                    reader -> count -> read((Reader) reader, count)));

    static @Nullable SliceReader of(Class<?> type) {
        return ALL.stream()
                .filter(sequence -> sequence.view.isAssignableFrom(type))
                .findFirst()
                .orElse(null);
    }

    private static <T> SliceReader elements(Class<T> view, String spliterator, Function<T, Iterator<?>> iterators) {
        String format = "java.util.stream.StreamSupport.stream(" + spliterator + ", false)SLICE.toList()";
        return new SliceReader(view, format, List.class, value -> {
            Iterator<?> iterator = iterators.apply(view.cast(value));
            return count -> take(iterator, count);
        });
    }

    private static List<?> take(Iterator<?> iterator, int count) {
        List<Object> taken = new ArrayList<>();
        while (taken.size() < count && iterator.hasNext()) {
            taken.add(iterator.next());
        }
        return taken;
    }

    private static String read(Reader reader, int count) throws IOException {
        char[] text = new char[count];
        int length = 0;
        for (int read = 1; read > 0 && length < count; length += Math.max(0, read)) {
            read = reader.read(text, length, count - length);
        }
        return new String(text, 0, length);
    }

    static int length(Object slice) {
        if (slice instanceof List<?> list) {
            return list.size();
        }
        return slice instanceof String text ? text.length() : ((byte[]) slice).length;
    }

    /** Gets the slice with these bounds from a cursor that stands at its start. */
    Accessor slice(int from, int count, Cursor cursor) {
        AccessPath.Step step = (value, printer) -> {
            String bounds = (from == 0 ? "" : ".skip(" + from + ")") + ".limit(" + count + ")";
            return new Template(format.replace("SLICE", bounds).replace("END", Integer.toString(from + count)), result)
                    .around(value, printer);
        };
        return new Accessor(
                "slice", view, view.getName().hashCode() + 31L * from, step, any -> cursor.next(count), null);
    }

    /** The cursor opens when it is first read, since that may run the side's code. */
    Cursor cursor(Object value) {
        return new Cursor() {
            private @Nullable Cursor opened;

            @Override
            public Object next(int count) throws IOException {
                opened = opened == null ? opener.apply(value) : opened;
                return opened.next(count);
            }
        };
    }
}
