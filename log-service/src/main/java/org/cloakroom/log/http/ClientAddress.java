package org.cloakroom.log.http;

import io.smallrye.common.net.Inet;
import io.vertx.core.http.HttpServerRequest;
import java.net.InetAddress;
import java.util.List;

/** Where a request comes from. Only a trusted proxy is believed about whom it speaks for. */
public record ClientAddress(AddressRanges trustedProxies) {
    private static final String HEADER = "X-Forwarded-For";

    /** As it goes into a record. */
    String of(HttpServerRequest request) {
        return Inet.toOptimalString(of(peer(request), request.headers().getAll(HEADER)));
    }

    /** A proxy that is not trusted may speak for anybody, so what it forwards is from none of the ranges. */
    public boolean isFrom(AddressRanges ranges, HttpServerRequest request) {
        InetAddress peer = peer(request);
        List<String> forwardedFor = request.headers().getAll(HEADER);
        return (forwardedFor.isEmpty() || trustedProxies.contains(peer)) && ranges.contains(of(peer, forwardedFor));
    }

    /** Each proxy appends its peer to the header, so all before the last untrusted entry is the client's word. */
    InetAddress of(InetAddress peer, List<String> forwardedFor) {
        InetAddress client = peer;
        String[] hops = String.join(",", forwardedFor).split(",", -1);
        for (int i = hops.length - 1; i >= 0 && trustedProxies.contains(client); i--) {
            // Without a zone, which would be text of the sender's choice.
            InetAddress hop = hops[i].contains("%") ? null : Inet.parseInetAddress(hops[i].strip());
            if (hop == null) {
                break;
            }
            client = hop;
        }
        return client;
    }

    private static InetAddress peer(HttpServerRequest request) {
        return Inet.parseInetAddressOrFail(
                request.connection().remoteAddress().hostAddress().replaceFirst("%.*", ""));
    }
}
