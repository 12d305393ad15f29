/** What a test that passed depends on, and whether any of it has changed. When in doubt, it runs. */
@NullMarked
package dev.gainsay.agent.internal.cache;

import org.jspecify.annotations.NullMarked;
