/** What a property's inputs are derived from: annotations, registered generators, constructors and builders. */
@NullMarked
package dev.gainsay.internal.catalog;

import org.jspecify.annotations.NullMarked;
