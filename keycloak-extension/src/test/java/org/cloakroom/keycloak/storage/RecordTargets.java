package org.cloakroom.keycloak.storage;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.net.URI;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.cloakroom.core.testing.fuzz.Target;
import org.junit.platform.commons.support.ReflectionSupport;
import org.keycloak.storage.jpa.entity.FederatedUserCredentialEntity;

/** Every form that a field or a method gives to a {@link RecordType}, with a seed made from its components. */
public final class RecordTargets {
    private RecordTargets() {}

    public static List<Target> all() {
        return forms().map(RecordTargets::of).toList();
    }

    static Stream<Class<?>> forms() {
        URI root = URI.create(RecordType.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString());
        return ReflectionSupport.findAllClassesInClasspathRoot(root, type -> true, name -> true).stream()
                .flatMap(type -> Stream.concat(
                        Stream.of(type.getDeclaredFields())
                                .filter(field -> field.getType() == RecordType.class)
                                .map(Field::getGenericType),
                        Stream.of(type.getDeclaredMethods())
                                .filter(method -> method.getReturnType() == RecordType.class)
                                .map(Method::getGenericReturnType)))
                .filter(ParameterizedType.class::isInstance)
                .map(type -> ((ParameterizedType) type).getActualTypeArguments()[0])
                .filter(Class.class::isInstance)
                .<Class<?>>map(Class.class::cast)
                .distinct()
                .sorted(Comparator.comparing(Class::getName));
    }

    static <T> String rewrite(Class<T> form, String stored) {
        RecordType<T> type = new RecordType<>("fuzzed", form, content -> Optional.empty());
        FederatedUserCredentialEntity row = new FederatedUserCredentialEntity();
        row.setCredentialData("{\"version\":1}");
        row.setSecretData(stored);
        T content = type.read(row);
        if (content == null) {
            throw new AssertionError("A damaged record passes for none.");
        }
        type.write(content, row);
        return row.getSecretData();
    }

    private static Target of(Class<?> form) {
        return Target.text(
                        "Record." + form.getName().replaceFirst(".*\\.", "").replace('$', '.'),
                        Target.stable(stored -> rewrite(form, stored)),
                        new ObjectMapper().valueToTree(sampleOf(form)).toString())
                .refusingWith(IllegalStateException.class);
    }

    private static Object sampleOf(Type type) {
        if (type instanceof ParameterizedType container) {
            Type[] arguments = container.getActualTypeArguments();
            Object element = sampleOf(arguments[arguments.length - 1]);
            return container.getRawType() == Map.class ? Map.of("key", element) : List.of(element);
        }
        if (type instanceof Class<?> form && form.isRecord()) {
            return Stream.of(form.getRecordComponents())
                    .collect(Collectors.toMap(RecordComponent::getName, part -> sampleOf(part.getGenericType())));
        }
        return type == String.class ? "text" : type == boolean.class ? (Object) true : (Object) 1;
    }
}
