package org.cloakroom.adapter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.util.JSONObjectUtils;
import java.text.ParseException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cloakroom.adapter.CloakroomPrincipal.Mode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrincipalFormatTest {
    private static final Map<String, Object> CLAIMS =
            Map.of("name", "\"Zoë\" 🧥", "balance", Long.MAX_VALUE, "staff", true, "groups", List.of("a", "b"));

    @Test
    void aPrincipalSurvivesJson() throws ParseException {
        for (CloakroomPrincipal user : List.of(
                new CloakroomPrincipal(
                        "https://id.example",
                        "staff",
                        Mode.OIDC,
                        "bar",
                        "u1",
                        "p1",
                        CLAIMS,
                        Set.of("staff"),
                        "evidence"),
                new CloakroomPrincipal(
                        "https://id.example", "", Mode.GUEST, "visit", null, null, Map.of(), Set.of(), null))) {
            String json = JSONObjectUtils.toJSONString(PrincipalFormat.write(user));

            CloakroomPrincipal read = PrincipalFormat.read(JSONObjectUtils.parse(json));

            assertThat(read).usingRecursiveComparison().isEqualTo(user);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"issuer", "issuerName", "mode", "policy", "claims", "vouchedFor"})
    void aStoredPrincipalThatLacksAMemberIsRefused(String member) {
        assertRefusedWith(member, null);
        assertRefusedWith(member, 1L);
    }

    @Test
    void aStoredPrincipalWithAnUnknownModeOrANullInsideIsRefused() {
        assertRefusedWith("mode", "ADMIN");
        assertRefusedWith("vouchedFor", Collections.singletonList(null));
        assertRefusedWith("claims", Collections.singletonMap("name", null));
        assertRefusedWith("claims", Map.of("groups", Collections.singletonList(null)));
    }

    @Test
    void principalsAreEqualByIssuerAndSubject() {
        assertThat(principal("https://a.example", "u1"))
                .isEqualTo(principal("https://a.example", "u1"))
                .hasSameHashCodeAs(principal("https://a.example", "u1"))
                .isNotEqualTo(principal("https://a.example", "u2"))
                .isNotEqualTo(principal("https://b.example", "u1"));
        assertThat(principal("https://a.example", null)).isNotEqualTo(principal("https://a.example", null));
    }

    private static void assertRefusedWith(String member, Object value) {
        Map<String, Object> stored = new HashMap<>(PrincipalFormat.write(principal("https://a.example", "u1")));
        stored.put(member, value);

        assertThatThrownBy(() -> PrincipalFormat.read(stored)).isInstanceOf(ParseException.class);
    }

    private static CloakroomPrincipal principal(String issuer, String subject) {
        return new CloakroomPrincipal(issuer, "", Mode.PRIVATE, "default", subject, subject, Map.of(), Set.of(), null);
    }
}
