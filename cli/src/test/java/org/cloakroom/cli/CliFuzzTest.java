package org.cloakroom.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.cloakroom.cli.audit.AuditAnswerTargets;
import org.cloakroom.cli.audit.AuditTargets;
import org.cloakroom.cli.authority.AuthorityTargets;
import org.cloakroom.cli.bridge.IssuerTarget;
import org.cloakroom.cli.bridge.RoleTarget;
import org.cloakroom.cli.io.Mailed;
import org.cloakroom.cli.keycloak.CannedServer;
import org.cloakroom.cli.subscription.PictureTarget;
import org.cloakroom.core.committee.EndorsedCommittee;
import org.cloakroom.core.encoding.Armor;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.testing.TestRealm;
import org.cloakroom.core.testing.fuzz.FuzzSuite;
import org.cloakroom.core.testing.fuzz.Target;
import org.junit.jupiter.api.AfterAll;

class CliFuzzTest extends FuzzSuite {
    private final AuditTargets audit = new AuditTargets();
    private final AuditAnswerTargets auditAnswers = new AuditAnswerTargets();
    private final CannedServer server = new CannedServer();

    CliFuzzTest() throws IOException {
        super(Cloakroom.class);
    }

    @AfterAll
    void stop() {
        audit.close();
        auditAnswers.close();
        server.close();
    }

    @Override
    protected List<?> samples() {
        return List.of(TestRealm.BOARD.committee().key().encode());
    }

    @Override
    protected List<Target> written() throws Exception {
        String mail = new Armor(Armor.Kind.COMMITTEE, TestRealm.BOARD.endorsed().encode()).text();
        List<Target> targets = new ArrayList<>(audit.all());
        targets.addAll(auditAnswers.all());
        targets.addAll(new AdminTargets(server).all());
        targets.addAll(AuthorityTargets.all(server));
        targets.add(IssuerTarget.create(server));
        targets.add(RoleTarget.create());
        targets.add(PictureTarget.create());
        targets.add(Target.of(
                        "Mailed",
                        Target.viaFile(file -> Mailed.read(file, Armor.Kind.COMMITTEE, EndorsedCommittee::decode)),
                        Bytes.utf8("Dear all,\r\n" + mail))
                .refusingWith(CommandFailure.class));
        return targets;
    }
}
