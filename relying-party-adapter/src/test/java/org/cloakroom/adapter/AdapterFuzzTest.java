package org.cloakroom.adapter;

import static org.cloakroom.core.testing.fuzz.Target.stable;

import com.nimbusds.jose.util.JSONObjectUtils;
import java.io.IOException;
import java.text.ParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.cloakroom.adapter.published.SignedMetadata;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.core.encoding.Encoder;
import org.cloakroom.core.encoding.MalformedException;
import org.cloakroom.core.testing.TestRealm;
import org.cloakroom.core.testing.fuzz.FuzzSuite;
import org.cloakroom.core.testing.fuzz.Target;
import org.junit.jupiter.api.AfterAll;

class AdapterFuzzTest extends FuzzSuite {
    private final HolderOfKeyFixture keys = new HolderOfKeyFixture() {};
    private final HolderOfKey saml = keys.site(true);
    private final SeatTargets seats = new SeatTargets();

    AdapterFuzzTest() throws IOException {
        super(Condition.class);
    }

    @AfterAll
    void stop() {
        keys.stop();
        seats.stop();
    }

    @Override
    protected List<?> samples() throws IOException {
        Proved proved = new Proved(
                Optional.of("pseudonym"),
                Optional.of("device"),
                Optional.of(new Proved.Move(9, List.of("former"))),
                false,
                Bytes.EMPTY,
                Optional.of(Bytes.utf8("evidence")),
                Map.of(TestRealm.ATTRIBUTES.get(8), "sales"));
        Encoder waiting =
                new Encoder().blob(Bytes.EMPTY).text("policy").text("/").blob(Bytes.EMPTY);
        proved.writeTo(waiting);
        return List.of(
                proved,
                Bytes.utf8("SAMLResponse=PGE%2B&RelayState=a"),
                waiting.text("subject").u8(1).text("device").finish(),
                new HolderOfKeyAssertion(keys.new Login(saml).confirmation(), "ada", "{}"));
    }

    @Override
    protected List<Target> written() throws IOException {
        CloakroomPrincipal user = new CloakroomPrincipal(
                "https://id.example",
                "Staff",
                CloakroomPrincipal.Mode.PRIVATE,
                "bar",
                "u",
                "p",
                Map.of("groups", List.of("a")),
                Set.of("groups"),
                "e");
        List<Target> targets = new ArrayList<>(seats.all());
        targets.addAll(List.of(
                Target.text(
                                "Condition",
                                stable(text -> Condition.parse(text).toString()),
                                "age(birthdate) >= 18",
                                "hired <= 2020-12-31",
                                "balance>=-100",
                                "country in AU | NZ",
                                "groups has staff")
                        .refusingWith(IllegalArgumentException.class),
                Target.text(
                        "AccountRecord",
                        stable(text -> AccountRecord.parse(text).text()),
                        new AccountRecord("a", true, "b", 9, List.of("c")).text()),
                Target.text(
                                "SignedMetadata",
                                SignedMetadata::parse,
                                "{\"version\":1,\"jwt\":\"a.b.c\",\"keySet\":\"{}\"}")
                        .refusingWith(MalformedException.class, ParseException.class),
                Target.text(
                                "PrincipalFormat",
                                text -> PrincipalFormat.read(JSONObjectUtils.parse(text)),
                                JSONObjectUtils.toJSONString(PrincipalFormat.write(user)))
                        .refusingWith(ParseException.class),
                Target.text(
                                "HolderOfKeyForm",
                                this::postForm,
                                "SAMLResponse=PGE%2B&RelayState=a",
                                "challenge=a&possession=AQ")
                        .refusingWith(),
                Target.text("SamlAssertion", this::postAssertion, template(keys.new Login(saml)))));
        return targets;
    }

    private void postForm(String body) throws IOException {
        new FakeBrowser(saml).send("POST", HolderOfKey.CALLBACK_PATH, body);
    }

    private static String template(HolderOfKeyFixture.Login login) {
        return login.assertion().replace(login.challenge, "CHALLENGE");
    }

    /** The realm proves the damaged assertion, if that has a canonical form, so that the site reads all of it. */
    private void postAssertion(String template) throws IOException {
        HolderOfKeyFixture.Login login = keys.new Login(saml);
        String proved = login.proved(template.replace("CHALLENGE", login.challenge)
                .replaceFirst(
                        "Confirmation=\"[\\w-]{99,}",
                        "Confirmation=\"" + login.confirmation().encode().toBase64Url()));
        try {
            login.post(login.response(proved));
        } catch (MalformedException e) {
            throw new AssertionError("The site throws instead of refusing.", e);
        }
    }
}
