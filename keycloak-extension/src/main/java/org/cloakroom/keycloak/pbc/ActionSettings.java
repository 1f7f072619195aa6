package org.cloakroom.keycloak.pbc;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.keycloak.models.RealmModel;
import org.keycloak.models.RequiredActionConfigModel;
import org.keycloak.provider.ProviderConfigProperty;

/** The settings of {@link SetPasswordAction}, which are all that a realm has for device passwords. */
record ActionSettings(Map<String, String> config) {
    private static final String PROMPT = "prompt";
    private static final String DELETE_HASH = "deleteHash";
    private static final String MAX_DEVICES = "maxDevices";

    private static final String OFFER = "offer";
    private static final String REQUIRE = "require";
    private static final String NEVER = "never";
    private static final String DEFAULT_MAX_DEVICES = "20";

    static final List<ProviderConfigProperty> PROPERTIES = List.of(
            new ProviderConfigProperty(
                    PROMPT,
                    "After a login by another way",
                    "Whether a user who passed by the device password's step is then asked to set one in that browser."
                            + " They can decline an offer.",
                    ProviderConfigProperty.LIST_TYPE,
                    OFFER,
                    OFFER,
                    REQUIRE,
                    NEVER),
            new ProviderConfigProperty(
                    DELETE_HASH,
                    "Delete the password hash",
                    "Deletes a user's ordinary password once they have a device password. A new browser then needs"
                            + " another way in, such as an e-mailed link. Leave this off where the ordinary password is the first factor.",
                    ProviderConfigProperty.BOOLEAN_TYPE,
                    "false"),
            new ProviderConfigProperty(
                    MAX_DEVICES,
                    "Devices per user",
                    "From 1 to 999.",
                    ProviderConfigProperty.STRING_TYPE,
                    DEFAULT_MAX_DEVICES));

    static ActionSettings of(RealmModel realm) {
        RequiredActionConfigModel model = realm.getRequiredActionConfigByAlias(SetPasswordAction.ID);
        return new ActionSettings(model == null || model.getConfig() == null ? Map.of() : model.getConfig());
    }

    /** The name of the first setting with a value that it cannot have. */
    Optional<String> firstInvalid() {
        return Stream.of(
                        Map.entry(PROMPT, String.join("|", OFFER, REQUIRE, NEVER)),
                        Map.entry(DELETE_HASH, "true|false"),
                        Map.entry(MAX_DEVICES, "[1-9][0-9]{0,2}"))
                .filter(rule -> value(rule.getKey())
                        .filter(text -> !text.matches(rule.getValue()))
                        .isPresent())
                .map(Map.Entry::getKey)
                .findFirst();
    }

    boolean prompts() {
        return !value(PROMPT).orElse(OFFER).equals(NEVER);
    }

    boolean insists() {
        return value(PROMPT).orElse(OFFER).equals(REQUIRE);
    }

    boolean deletesHash() {
        return value(DELETE_HASH).map(Boolean::parseBoolean).orElse(false);
    }

    int maxDevices() {
        return Integer.parseInt(value(MAX_DEVICES).orElse(DEFAULT_MAX_DEVICES));
    }

    private Optional<String> value(String name) {
        return Optional.ofNullable(config.get(name)).map(String::strip).filter(text -> !text.isEmpty());
    }
}
