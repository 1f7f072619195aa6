package org.cloakroom.keycloak;

import java.lang.reflect.Proxy;
import java.util.Map;

public final class Stubs {
    private Stubs() {}

    /** One of Keycloak's models, with one answer for each of the methods named. */
    public static <T> T of(Class<T> type, Map<String, ?> answers) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> {
                    if (method.getReturnType() != void.class && !answers.containsKey(method.getName())) {
                        throw new UnsupportedOperationException(method.getName());
                    }
                    return answers.get(method.getName());
                }));
    }
}
