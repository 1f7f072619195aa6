package org.cloakroom.log.http;

import io.smallrye.common.net.CidrAddress;
import io.smallrye.common.net.Inet;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import org.cloakroom.core.encoding.MalformedException;

/** IP addresses that the operator has named. */
public record AddressRanges(List<CidrAddress> ranges) {
    /** Each is an address, or a range such as {@code 10.0.0.0/8}. */
    public static AddressRanges of(List<String> ranges) {
        return new AddressRanges(
                ranges.stream().map(String::strip).map(AddressRanges::parse).toList());
    }

    public boolean contains(InetAddress address) {
        return ranges.stream().anyMatch(range -> range.matches(address));
    }

    private static CidrAddress parse(String text) {
        String whole = text.contains(":") ? "/128" : "/32";
        return Optional.ofNullable(Inet.parseCidrAddress(text.contains("/") ? text : text + whole))
                .orElseThrow(() -> new MalformedException("each must be an IP address, or a range such as 10.0.0.0/8"));
    }
}
