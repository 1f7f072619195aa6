package org.cloakroom.quarkus;

import io.quarkus.test.common.QuarkusTestResourceLifecycleManager;
import java.util.Map;
import org.cloakroom.adapter.PresentDayIssuer;
import org.cloakroom.adapter.StubIssuer;
import org.cloakroom.adapter.binding.BindingContract;

/** Starts the stub issuer before the app, and gives the app the contract's keys. */
public final class IssuerResource implements QuarkusTestResourceLifecycleManager {
    private StubIssuer issuer;

    @Override
    public Map<String, String> start() {
        issuer = PresentDayIssuer.startAudited();
        return BindingContract.keys(issuer);
    }

    @Override
    public void stop() {
        issuer.close();
    }
}
