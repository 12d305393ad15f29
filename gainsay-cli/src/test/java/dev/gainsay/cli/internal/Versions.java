package dev.gainsay.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Two compiled versions of some classes, written as one text in which {@code «old¦new»} marks each edit. */
record Versions(Path folder) {
    private static final Pattern EDIT = Pattern.compile("«([^»¦]*)¦([^»]*)»");
    private static final Pattern NAME = Pattern.compile("(?:class|interface|enum|record) (\\w+)");

    /** Each text is one top-level type of the package {@code shop}. */
    static Versions of(Path folder, String... types) throws IOException {
        for (String side : List.of("old", "new")) {
            List<Path> sources = new ArrayList<>();
            for (String type : types) {
                Matcher name = NAME.matcher(type);
                assertThat(name.find()).isTrue();
                String text = EDIT.matcher(type).replaceAll(side.equals("old") ? "$1" : "$2");
                Path file = Files.createDirectories(folder.resolve(side + "-sources"))
                        .resolve(name.group(1) + ".java");
                sources.add(Files.writeString(
                        file,
                        "package shop; import java.io.*; import java.util.*; import java.util.function.*; " + text));
            }
            compile(folder.resolve(side), "", sources);
        }
        return new Versions(folder);
    }

    static void compile(Path into, String classPath, List<Path> sources) {
        var errors = new ByteArrayOutputStream();
        String[] arguments = Stream.concat(
                        Stream.of("-g", "-proc:none", "-encoding", "UTF-8", "-cp", classPath, "-d", into.toString()),
                        sources.stream().map(Path::toString))
                .toArray(String[]::new);
        assertThat(javax.tools.ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments))
                .as(errors.toString(UTF_8))
                .isZero();
    }

    Ran diff(String... options) {
        return Ran.gainsay(
                folder,
                Stream.concat(Stream.of("diff", "old", "new", "--seed", "1"), Stream.of(options))
                        .toArray(String[]::new));
    }

    /** One method of a JSON report. */
    record Reported(Map<?, ?> fields) {
        String verdict() {
            return (String) fields.get("verdict");
        }

        String text(String field) {
            return String.valueOf(fields.get(field));
        }

        /** Its first example on one line, as {@code code => old / new}, without packages. */
        String example() {
            assertThat(verdict()).as(fields.toString()).isEqualTo("differs");
            Map<?, ?> first = (Map<?, ?>) ((List<?>) fields.get("examples")).get(0);
            return (first.get("code") + " => " + first.get("old") + " / " + first.get("new"))
                    .replaceAll("\\s+", " ")
                    .replaceAll("\\b(shop|java\\.[a-z.]+)\\.(?=[A-Z])", "");
        }
    }

    /** The methods of a run's JSON report, by simple class name, a dot and the method's name. */
    Map<String, Reported> report(String... options) throws IOException {
        Ran ran = diff(
                Stream.concat(Stream.of("--format", "json"), Stream.of(options)).toArray(String[]::new));
        assertThat(ran.exit()).as(ran.err()).isIn(Exit.OK, Exit.FINDING, Exit.INCOMPLETE);
        Map<String, Reported> methods = new TreeMap<>();
        try (JsonParser json = new JsonFactory().createParser(ran.out())) {
            for (Object each : (List<?>) ((Map<?, ?>) read(json, json.nextToken())).get("methods")) {
                Reported method = new Reported((Map<?, ?>) each);
                methods.put(method.text("class").replace("shop.", "") + "." + method.text("method"), method);
            }
        }
        return methods;
    }

    private static Object read(JsonParser json, JsonToken token) throws IOException {
        if (token == JsonToken.START_OBJECT) {
            Map<String, Object> fields = new LinkedHashMap<>();
            for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                fields.put(name, read(json, json.nextToken()));
            }
            return fields;
        } else if (token == JsonToken.START_ARRAY) {
            List<Object> items = new ArrayList<>();
            for (JsonToken next = json.nextToken(); next != JsonToken.END_ARRAY; next = json.nextToken()) {
                items.add(read(json, next));
            }
            return items;
        }
        return json.getText();
    }
}
