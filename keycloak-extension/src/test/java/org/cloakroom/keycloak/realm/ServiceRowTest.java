package org.cloakroom.keycloak.realm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.cloakroom.core.credential.Service;
import org.cloakroom.core.groups.G1;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.keycloak.component.ComponentModel;

class ServiceRowTest {
    @Test
    void aRowAsPeopleTypeItGetsItsDefaultsAndItsAttributes() {
        List<ServiceRow> rows = rows(
                "Music  ORIGIN = HTTPS://Music.example:443/ role=\"gold plan\" until=paidUntil##metro origin=https://metro.example plan=rider server=Gate epoch=\"2 min\" seats=3");

        assertThat(rows)
                .extracting(ServiceRow::draft)
                .containsExactly(
                        new Service(
                                "metro",
                                "https://metro.example",
                                Service.Server.GATE,
                                120,
                                3,
                                2,
                                21_600,
                                "rider",
                                "",
                                G1.GENERATOR),
                        new Service(
                                "music",
                                "https://music.example",
                                Service.Server.SITE,
                                60,
                                1,
                                4,
                                21_600,
                                "plan.music",
                                "paidUntil",
                                G1.GENERATOR));
        assertThat(ServiceRow.certifying(List.of("paidUntil:date from=end"), rows))
                .containsExactly(
                        "paidUntil:date from=end",
                        "rider:boolean",
                        "plan.music:boolean roles=\"gold plan\" label=\"Subscription to music\"");
        assertThatThrownBy(() -> ServiceRow.certifying(List.of("paidUntil"), rows))
                .hasMessageContaining("needs paidUntil as a date");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <b> origin=https://a.example role=a | name is
            $(id) origin=https://a.example role=a | name is
            music role=a | origin is the service's address
            music origin=http://music.example role=a | must use https
            music origin=https://a.example | needs a role, a plan or an end date
            music origin=https://a.example role=a plan=b | not both
            music origin=https://a.example role=a epoch=60 | a whole number and a unit
            music origin=https://a.example role=a epoch=61s | the epoch is 15s
            music origin=https://a.example role=a seats=257 | 1 to 256 seats
            music origin=https://a.example role=a chain=2m | from one login's run
            music origin=https://a.example role=a server=gate run=0 | at least 1 at a gate
            music origin=https://a.example role=a seat=2 | not one of the options
            a origin=https://a.example role=a; b origin=https://a.example role=b | the same name or origin
            """)
    void aMistakeIsNamed(String row, String problem) {
        assertThatThrownBy(() -> rows(row)).hasMessageContaining(problem);
    }

    private static List<ServiceRow> rows(String text) {
        ComponentModel model = new ComponentModel();
        model.put("services", text);
        return ServiceRow.in(new Settings(model));
    }
}
