/** The command line: picocli commands, progress and exit codes. Only this package writes to the terminal. */
@NullMarked
package dev.gainsay.cli.internal;

import org.jspecify.annotations.NullMarked;
