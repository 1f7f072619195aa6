package org.cloakroom.log.access;

import static java.util.Objects.requireNonNull;

import com.webauthn4j.WebAuthnManager;
import com.webauthn4j.converter.AttestedCredentialDataConverter;
import com.webauthn4j.converter.util.ObjectConverter;
import com.webauthn4j.credential.CredentialRecord;
import com.webauthn4j.credential.CredentialRecordImpl;
import com.webauthn4j.data.AuthenticationParameters;
import com.webauthn4j.data.AuthenticationRequest;
import com.webauthn4j.data.PublicKeyCredentialParameters;
import com.webauthn4j.data.PublicKeyCredentialType;
import com.webauthn4j.data.RegistrationParameters;
import com.webauthn4j.data.RegistrationRequest;
import com.webauthn4j.data.attestation.authenticator.AttestedCredentialData;
import com.webauthn4j.data.attestation.authenticator.AuthenticatorData;
import com.webauthn4j.data.attestation.statement.COSEAlgorithmIdentifier;
import com.webauthn4j.data.client.Origin;
import com.webauthn4j.data.client.challenge.DefaultChallenge;
import com.webauthn4j.server.ServerProperty;
import java.net.URI;
import java.util.List;
import java.util.stream.Stream;
import org.cloakroom.core.encoding.Bytes;
import org.cloakroom.log.refusal.Code;
import org.cloakroom.log.state.HardwareKey;

/**
 * Hardware keys' ceremonies at the log's own origin. A touch is enough, since Keycloak has just verified the user.
 * WebAuthn4J meets bad input with unchecked exceptions of many kinds, so each of them is a refusal here.
 */
public final class WebAuthn {
    private static final int MAX_CREDENTIAL_LENGTH = 2048;
    private static final List<PublicKeyCredentialParameters> ALGORITHMS = Stream.of(
                    COSEAlgorithmIdentifier.ES256, COSEAlgorithmIdentifier.EdDSA, COSEAlgorithmIdentifier.RS256)
            .map(algorithm -> new PublicKeyCredentialParameters(PublicKeyCredentialType.PUBLIC_KEY, algorithm))
            .toList();

    private final ObjectConverter converter = new ObjectConverter();
    private final WebAuthnManager manager = WebAuthnManager.createNonStrictWebAuthnManager(converter);
    private final AttestedCredentialDataConverter credentials = new AttestedCredentialDataConverter(converter);
    private final Origin origin;
    private final String rpId;

    public WebAuthn(URI publicUrl) {
        origin = new Origin(publicUrl.getScheme() + "://" + publicUrl.getRawAuthority());
        rpId = publicUrl.getHost();
    }

    public HardwareKey register(Bytes attestationObject, Bytes clientData, Bytes challenge, long now) {
        AuthenticatorData<?> data;
        try {
            RegistrationRequest request = new RegistrationRequest(attestationObject.toArray(), clientData.toArray());
            RegistrationParameters expected = new RegistrationParameters(server(challenge), ALGORITHMS, false, true);
            data = requireNonNull(manager.verify(request, expected).getAttestationObject())
                    .getAuthenticatorData();
        } catch (RuntimeException invalid) {
            throw Code.MALFORMED.because("The new hardware key's answer is not for this login at " + origin + ".");
        }
        // A synced key may sit in the very vault or browser profile that a thief has.
        Code.MALFORMED.unless(!data.isFlagBE(), "That key can be synced. Use one that stays on its hardware.");
        AttestedCredentialData credential = requireNonNull(data.getAttestedCredentialData());
        Bytes encoded = Bytes.of(credentials.convert(credential));
        Code.TOO_LARGE.unless(encoded.length() <= MAX_CREDENTIAL_LENGTH, "The hardware key takes more than 2 KiB.");
        return new HardwareKey(Bytes.of(credential.getCredentialId()), encoded, data.getSignCount(), now);
    }

    /** Returns the key with its new signature counter. */
    HardwareKey verify(HardwareKey key, Login.Assertion assertion, Bytes challenge) {
        AttestedCredentialData credential = credentials.convert(key.credential().toArray());
        CredentialRecord known =
                new CredentialRecordImpl(null, null, false, false, key.counter(), credential, null, null, null, null);
        AuthenticationRequest request = new AuthenticationRequest(
                key.id().toArray(),
                assertion.authenticatorData().toArray(),
                assertion.clientDataJSON().toArray(),
                assertion.signature().toArray());
        try {
            manager.verify(request, new AuthenticationParameters(server(challenge), known, null, false, true));
        } catch (RuntimeException invalid) {
            throw Code.HARDWARE_KEY_NEEDED.because(
                    "The hardware key's answer is not for this login at " + origin + ", or its counter went back.");
        }
        return new HardwareKey(key.id(), key.credential(), known.getCounter(), key.addedAt());
    }

    private ServerProperty server(Bytes challenge) {
        return ServerProperty.builder()
                .origin(origin)
                .rpId(rpId)
                .challenge(new DefaultChallenge(challenge.toArray()))
                .build();
    }
}
