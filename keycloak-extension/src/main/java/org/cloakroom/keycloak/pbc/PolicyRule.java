package org.cloakroom.keycloak.pbc;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.keycloak.forms.login.LoginFormsProvider;
import org.keycloak.models.PasswordPolicy;
import org.keycloak.models.UserModel;

/** One part of the realm's password policy that needs nothing but the password, for src/pbc/policy.ts to apply. */
record PolicyRule(String kind, String value, String message) {
    private static final List<Map.Entry<String, String>> MESSAGES = List.of(
            Map.entry("length", "invalidPasswordMinLengthMessage"),
            Map.entry("maxLength", "invalidPasswordMaxLengthMessage"),
            Map.entry("digits", "invalidPasswordMinDigitsMessage"),
            Map.entry("lowerCase", "invalidPasswordMinLowerCaseCharsMessage"),
            Map.entry("upperCase", "invalidPasswordMinUpperCaseCharsMessage"),
            Map.entry("specialChars", "invalidPasswordMinSpecialCharsMessage"),
            Map.entry("notUsername", "invalidPasswordNotUsernameMessage"),
            Map.entry("notContainsUsername", "invalidPasswordNotContainsUsernameMessage"),
            Map.entry("notEmail", "invalidPasswordNotEmailMessage"),
            Map.entry("regexPattern", "invalidPasswordRegexPatternMessage"));

    static List<PolicyRule> allOf(PasswordPolicy policy, UserModel user, LoginFormsProvider form) {
        return MESSAGES.stream()
                .filter(rule -> policy.getPolicies().contains(rule.getKey()))
                .map(rule -> {
                    String value = valueOf(rule.getKey(), policy, user);
                    return new PolicyRule(rule.getKey(), value, form.getMessage(rule.getValue(), value));
                })
                .toList();
    }

    private static String valueOf(String kind, PasswordPolicy policy, UserModel user) {
        return switch (kind) {
            case "notUsername", "notContainsUsername" -> user.getUsername();
            case "notEmail" -> Objects.requireNonNullElse(user.getEmail(), "");
            default -> policy.<Object>getPolicyConfig(kind).toString();
        };
    }
}
