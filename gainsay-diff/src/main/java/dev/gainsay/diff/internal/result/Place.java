package dev.gainsay.diff.internal.result;

import java.util.List;

/**
 * Some changed lines.
 *
 * @param file a source file below its source root, or a resource
 * @param lines ascending, and empty where the class file has none
 * @param member the method or field that they are in, for a reader
 */
public record Place(String file, List<Integer> lines, String member) {}
