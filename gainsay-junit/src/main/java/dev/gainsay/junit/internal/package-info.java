/** What has to happen around each try, for Jupiter and the extensions that are common in it. */
@NullMarked
package dev.gainsay.junit.internal;

import org.jspecify.annotations.NullMarked;
