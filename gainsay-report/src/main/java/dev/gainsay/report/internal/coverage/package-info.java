/** Joins the records of tests with the classes and sources that they are about. */
@NullMarked
package dev.gainsay.report.internal.coverage;

import org.jspecify.annotations.NullMarked;
