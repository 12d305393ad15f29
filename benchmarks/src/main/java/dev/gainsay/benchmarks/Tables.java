package dev.gainsay.benchmarks;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;

/** Prints the named tables, or all of them. */
public final class Tables {
    private Tables() {}

    public static void main(String[] names) throws Exception {
        Map<String, Callable<Table>> tables = new LinkedHashMap<>();
        tables.put("shrinking", Shrinking::table);
        tables.put("speed", Speed::table);
        tables.put("memory", Memory::table);
        tables.put("startup", Startup::table);
        tables.put("needles", Needles::table);
        tables.put("races", Races::table);
        tables.put("diff-inputs", DiffTables::inputs);
        tables.put("diff-files", DiffTables::files);
        tables.put("diff-libraries", Libraries::table);
        tables.put("diff-first", DiffTables::firstFinding);
        tables.put("diff-selection", DiffTables::selection);
        if (MutationTable.hasProject() || List.of(names).contains("mutation")) {
            tables.put("mutation", MutationTable::table);
        }
        if (!tables.keySet().containsAll(List.of(names))) {
            System.err.println("Name any of " + tables.keySet() + ", or none for all.");
            System.exit(2);
        }
        for (String name : names.length == 0 ? tables.keySet() : List.of(names)) {
            System.out.println(Objects.requireNonNull(tables.get(name)).call());
        }
    }
}
