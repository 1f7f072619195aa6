package org.cloakroom.log.api;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.log.Authorization;
import org.cloakroom.log.refusal.Code;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASModelReader;
import org.eclipse.microprofile.openapi.models.Components;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.PathItem;
import org.eclipse.microprofile.openapi.models.Paths;
import org.eclipse.microprofile.openapi.models.media.Content;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.eclipse.microprofile.openapi.models.parameters.Parameter;
import org.eclipse.microprofile.openapi.models.responses.APIResponse;
import org.eclipse.microprofile.openapi.models.responses.APIResponses;
import org.eclipse.microprofile.openapi.models.security.SecurityScheme;

/** The OpenAPI description, made from the routes and the records that the server itself uses. */
public final class Description implements OASModelReader {
    private static final String SCHEME = "device";
    private static final String PASS = "pass";

    private final Components components = OASFactory.createComponents();

    @Override
    public OpenAPI buildModel() {
        Paths paths = OASFactory.createPaths();
        for (Route route : Route.values()) {
            PathItem item = Objects.requireNonNullElseGet(paths.getPathItem(route.path()), OASFactory::createPathItem);
            item.setOperation(PathItem.HttpMethod.valueOf(route.method()), operation(route));
            paths.addPathItem(route.path(), item);
        }
        Schema codes = typed(SchemaType.STRING);
        Stream.of(Code.values()).map(Code::type).forEach(codes::addEnumeration);
        components.addSchema(
                Problem.class.getSimpleName(), objectOf(Problem.class).addProperty("type", codes));
        components.addSecurityScheme(
                SCHEME,
                OASFactory.createSecurityScheme()
                        .type(SecurityScheme.Type.HTTP)
                        .scheme(Authorization.SCHEME)
                        .description("A device's signature on the method, the path and the body."));
        components.addSecurityScheme(
                PASS,
                OASFactory.createSecurityScheme()
                        .type(SecurityScheme.Type.HTTP)
                        .scheme("bearer")
                        .description("An auditor's pass from the realm."));
        return OASFactory.createOpenAPI()
                .info(OASFactory.createInfo()
                        .title("Cloakroom login log")
                        .version("1")
                        .description("docs/protocol/log.md and trail.md define the signatures and the binary messages."
                                + " Times are seconds from 1970."))
                .paths(paths)
                .components(components);
    }

    private Operation operation(Route route) {
        Operation operation = OASFactory.createOperation()
                .operationId(route.name().toLowerCase(Locale.ROOT))
                .summary(route.summary())
                .responses(responses(route));
        if (route.access() != Access.OPEN && route.access() != Access.VISITOR) {
            operation.addSecurityRequirement(
                    OASFactory.createSecurityRequirement().addScheme(route.access() == Access.AUDITOR ? PASS : SCHEME));
        }
        if (route.access() == Access.FRESH) {
            operation.description("Needs a fresh login, and the account's hardware key if it has one.");
        }
        route.variables()
                .forEach(name -> operation.addParameter(OASFactory.createParameter()
                        .name(name)
                        .in(Parameter.In.PATH)
                        .required(true)
                        .schema(schemaOf(Bytes.class))));
        route.parameters()
                .forEach(name -> operation.addParameter(OASFactory.createParameter()
                        .name(name)
                        .in(Parameter.In.QUERY)
                        .schema(schemaOf(long.class))));
        if (route.body().type() != Void.class) {
            operation.requestBody(OASFactory.createRequestBody()
                    .required(true)
                    .description("At most " + route.body().maxBytes() + " bytes.")
                    .content(content(
                            Route.mediaTypeOf(route.body().type()), route.body().type())));
        }
        return operation;
    }

    private APIResponses responses(Route route) {
        boolean empty = route.answer() == Void.class;
        APIResponse success = OASFactory.createAPIResponse().description("Done.");
        if (!empty) {
            success.content(content(Route.mediaTypeOf(route.answer()), route.answer()));
        }
        return OASFactory.createAPIResponses()
                .addAPIResponse(empty ? "204" : "200", success)
                .defaultValue(OASFactory.createAPIResponse()
                        .description("A refusal. It has a Retry-After header if waiting helps.")
                        .content(content(Problem.MEDIA_TYPE, Problem.class)));
    }

    private Content content(String mediaType, Class<?> type) {
        Schema schema = type == Bytes.class ? typed(SchemaType.STRING).format("binary") : schemaOf(type);
        return OASFactory.createContent()
                .addMediaType(mediaType, OASFactory.createMediaType().schema(schema));
    }

    private Schema schemaOf(Type type) {
        if (type instanceof ParameterizedType generic) {
            Schema element = schemaOf(generic.getActualTypeArguments()[0]);
            return generic.getRawType() == List.class ? typed(SchemaType.ARRAY).items(element) : element;
        }
        Class<?> plain = (Class<?>) type;
        if (plain.isRecord()) {
            components.addSchema(plain.getSimpleName(), objectOf(plain));
            return OASFactory.createSchema().ref(plain.getSimpleName());
        }
        if (plain.isEnum()) {
            Schema names = typed(SchemaType.STRING);
            Stream.of(plain.getEnumConstants())
                    .forEach(value -> names.addEnumeration(value.toString().toLowerCase(Locale.ROOT)));
            return names;
        }
        return switch (plain.getSimpleName()) {
            case "String" -> typed(SchemaType.STRING);
            case "Bytes", "G1", "Scalar" -> typed(SchemaType.STRING).contentEncoding("base64url");
            case "int" -> typed(SchemaType.INTEGER).format("int32");
            case "long", "Long" -> typed(SchemaType.INTEGER).format("int64");
            case "boolean", "Boolean" -> typed(SchemaType.BOOLEAN);
            default -> throw new IllegalArgumentException("JSON has no form for " + plain);
        };
    }

    private Schema objectOf(Class<?> record) {
        Schema object = typed(SchemaType.OBJECT);
        for (RecordComponent field : record.getRecordComponents()) {
            object.addProperty(field.getName(), schemaOf(field.getGenericType()));
            if (field.getType() != Optional.class) {
                object.addRequired(field.getName());
            }
        }
        return object;
    }

    private static Schema typed(SchemaType type) {
        return OASFactory.createSchema().addType(type);
    }
}
