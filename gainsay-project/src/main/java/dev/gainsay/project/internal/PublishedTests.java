package dev.gainsay.project.internal;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/**
 * The jar of tests that was published with a release.
 *
 * @param libraries fetches those that its POM names, as far as they can be had
 */
public record PublishedTests(boolean onOld, Path jar, Supplier<List<Path>> libraries) {}
