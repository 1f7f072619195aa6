package org.cloakroom.keycloak.pbc;

import java.util.List;
import org.cloakroom.keycloak.provider.PlainFactory;
import org.keycloak.authentication.Authenticator;
import org.keycloak.authentication.AuthenticatorFactory;
import org.keycloak.models.AuthenticationExecutionModel.Requirement;
import org.keycloak.models.KeycloakSession;
import org.keycloak.provider.ProviderConfigProperty;

/** The two steps that an admin can add to a browser flow. */
public abstract class LoginFactory extends PlainFactory<Authenticator> implements AuthenticatorFactory {
    private LoginFactory(String id) {
        super(id);
    }

    public static final class WithName extends LoginFactory {
        public WithName() {
            super("cloakroom-username-password");
        }

        @Override
        public String getDisplayType() {
            return "Username and device password";
        }

        @Override
        public String getHelpText() {
            return "Asks for a user name, and for a password that never leaves the browser. A browser that is not set up"
                    + " goes on to the next alternative.";
        }

        @Override
        public boolean isUserSetupAllowed() {
            return false;
        }

        @Override
        public Authenticator create(KeycloakSession session) {
            return new PasswordLogin();
        }
    }

    public static final class ForKnownUser extends LoginFactory {
        public ForKnownUser() {
            super("cloakroom-password");
        }

        @Override
        public String getDisplayType() {
            return "Device password";
        }

        @Override
        public String getHelpText() {
            return "Asks a user whom an earlier step has identified for a password that never leaves the browser.";
        }

        @Override
        public boolean isUserSetupAllowed() {
            return true;
        }

        @Override
        public Authenticator create(KeycloakSession session) {
            return new KnownUserLogin();
        }
    }

    @Override
    public String getReferenceCategory() {
        return DevicePassword.TYPE;
    }

    @Override
    public Requirement[] getRequirementChoices() {
        return REQUIREMENT_CHOICES.clone();
    }

    @Override
    public List<ProviderConfigProperty> getConfigProperties() {
        return List.of();
    }

    @Override
    public boolean isConfigurable() {
        return false;
    }
}
