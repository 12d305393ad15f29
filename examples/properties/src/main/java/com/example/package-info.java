/** Five small classes, each with a bug that its test finds. */
@NullMarked
package com.example;

import org.jspecify.annotations.NullMarked;
