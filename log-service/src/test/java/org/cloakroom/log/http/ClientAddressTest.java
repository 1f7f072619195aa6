package org.cloakroom.log.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.smallrye.common.net.Inet;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientAddressTest {
    private final ClientAddress addresses = new ClientAddress(AddressRanges.of(List.of("10.0.0.0/8", "::1")));

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "203.0.113.9 | 198.51.100.1                       | 203.0.113.9",
                "10.0.0.1    | 198.51.100.1                       | 198.51.100.1",
                "10.0.0.1    | 192.0.2.1, 198.51.100.1, 10.0.0.2  | 198.51.100.1",
                "::1         | 2001:db8::1                        | 2001:db8::1",
                "10.0.0.1    | 198.51.100.1, <b>home</b>          | 10.0.0.1",
                "10.0.0.1    | fe80::1%your own laptop            | 10.0.0.1",
                "10.0.0.1    | ''                                 | 10.0.0.1"
            })
    void onlyATrustedProxyIsBelievedAndOnlyAboutItsOwnPeer(String peer, String forwardedFor, String expected) {
        assertThat(Inet.toOptimalString(addresses.of(Inet.parseInetAddressOrFail(peer), List.of(forwardedFor))))
                .isEqualTo(expected);
    }
}
