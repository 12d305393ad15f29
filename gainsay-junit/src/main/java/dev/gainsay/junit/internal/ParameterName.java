package dev.gainsay.junit.internal;

import dev.gainsay.agent.internal.rewrite.ParameterNames;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;

/** What a report calls a parameter. Unless reflection knows it, it is looked up only when it is printed. */
public record ParameterName(Method method, int index) {
    @Override
    public String toString() {
        Parameter parameter = method.getParameters()[index];
        return parameter.isNamePresent()
                ? parameter.getName()
                : ParameterNames.of(method, index).orElse(parameter.getName());
    }
}
