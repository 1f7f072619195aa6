package org.cloakroom.keycloak;

import java.util.ArrayList;
import java.util.List;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.testing.fuzz.FuzzSuite;
import org.cloakroom.core.testing.fuzz.Target;
import org.cloakroom.keycloak.attributes.AttributeTargets;
import org.cloakroom.keycloak.cards.CardTargets;
import org.cloakroom.keycloak.holderofkey.ConfirmedLoginTarget;
import org.cloakroom.keycloak.issuance.WalletLoginTarget;
import org.cloakroom.keycloak.pbc.DevicePasswordTargets;
import org.cloakroom.keycloak.provider.JsonBodies;
import org.cloakroom.keycloak.realm.SettingsTargets;
import org.cloakroom.keycloak.renewal.ReminderTarget;
import org.cloakroom.keycloak.storage.RecordTargets;
import org.cloakroom.keycloak.subscription.TokenHolderTarget;

class ExtensionFuzzTest extends FuzzSuite {
    ExtensionFuzzTest() {
        super(JsonBodies.class);
    }

    @Override
    protected List<?> samples() {
        return List.of(Bytes.utf8("{\"version\":1,\"user\":\"ada\",\"ids\":[1,2]}"));
    }

    @Override
    protected List<Target> written() {
        List<Target> targets = new ArrayList<>(List.of(
                ReminderTarget.create(),
                ConfirmedLoginTarget.create(),
                WalletLoginTarget.create(),
                TokenHolderTarget.create()));
        targets.addAll(RecordTargets.all());
        targets.addAll(DevicePasswordTargets.all());
        targets.addAll(AttributeTargets.all());
        targets.addAll(SettingsTargets.all());
        targets.addAll(CardTargets.all());
        return targets;
    }
}
