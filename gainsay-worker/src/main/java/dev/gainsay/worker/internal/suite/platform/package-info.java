/** What links to the JUnit Platform. It is loaded beside the project's own JUnit, of any version from 5.3 on. */
@NullMarked
package dev.gainsay.worker.internal.suite.platform;

import org.jspecify.annotations.NullMarked;
