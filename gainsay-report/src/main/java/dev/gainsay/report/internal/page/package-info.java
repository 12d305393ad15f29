/** The report as one HTML file. Its data is JSON, which its script puts on the page only as text. */
@NullMarked
package dev.gainsay.report.internal.page;

import org.jspecify.annotations.NullMarked;
