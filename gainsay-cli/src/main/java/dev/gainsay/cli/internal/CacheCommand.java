package dev.gainsay.cli.internal;

import dev.gainsay.agent.internal.cache.CacheStore;
import dev.gainsay.agent.internal.cover.CoverageStore;
import dev.gainsay.diff.internal.store.MutantStore;
import dev.gainsay.diff.internal.store.VerdictCache;
import dev.gainsay.internal.BadInput;
import dev.gainsay.internal.store.DataFolder;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** {@code gainsay cache}. */
@Command(name = "cache", description = "Explains or clears what is cached.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class CacheCommand implements Callable<Integer> {
    @ParentCommand
    private Main main;

    @Override
    public Integer call() {
        throw new BadInput("cache needs to be told what to do: `gainsay cache why TEST`, or `gainsay cache clear`.");
    }

    @Command(name = "why", description = "Says what made a test run the last time that it did.")
    int why(
            @Parameters(paramLabel = "TEST", description = "MoneyTest, MoneyTest#adds, or either with its package.")
                    String test,
            @Mixin StoreOptions store) {
        Terminal terminal = main.terminal();
        Pattern named = Pattern.compile("(.*[.$#])?" + Pattern.quote(test) + "([#$(].*)?");
        List<String> lines = stores(store).stream()
                .flatMap(data -> new CacheStore(data, StoreOptions.warnings(terminal)).all().stream())
                .filter(entry -> named.matcher(entry.name()).matches()
                        || named.matcher(entry.name().replace('#', '.')).matches())
                .sorted(Comparator.comparing(CacheStore.Entry::name))
                .flatMap(entry -> Stream.of(
                        entry.name(),
                        "  It last ran because " + entry.ran() + ".",
                        entry.doubt().isEmpty()
                                ? "  It is cached: " + entry.reliance() + "."
                                : "  It is not cached: " + entry.doubt() + "."))
                .toList();
        if (lines.isEmpty()) {
            throw new BadInput(
                    "The cache knows no test " + test + ": check the name, and run it with gainsay.cache=true.");
        }
        terminal.out().print(StoreOptions.printable(lines));
        return Exit.OK;
    }

    @Command(name = "clear", description = "Deletes cached results, corpora and coverage. Stored failures stay.")
    int clear(@Mixin StoreOptions store) {
        List<String> folders = Stream.of(
                        List.of(CacheStore.FOLDER, CoverageStore.FOLDER, CoverageStore.OBSERVED),
                        VerdictCache.FOLDERS,
                        MutantStore.FOLDERS)
                .flatMap(List::stream)
                .toList();
        int deleted = 0;
        for (DataFolder data : stores(store)) {
            deleted += data.trim(folders, 0).size();
            if (folders.stream().anyMatch(folder -> !data.files(folder).isEmpty())) {
                throw new BadInput("Cannot clear " + data.root() + ": check its permissions.");
            }
        }
        main.terminal()
                .out()
                .println("Deleted " + deleted + (deleted == 1 ? " file" : " files") + ". Stored failures are kept.");
        return Exit.OK;
    }

    private List<DataFolder> stores(StoreOptions store) {
        try {
            return store.stores(main.terminal(), StoreOptions.tree(main.terminal(), List.of()));
        } catch (IOException e) {
            throw BadInput.ofFile(e);
        }
    }
}
