package org.cloakroom.core.holderofkey;

/** What Keycloak and sites must spell alike. */
public final class Names {
    /** Under the realm's issuer URL. */
    public static final String RESOURCE = "cloakroom-holder-of-key";

    public static final String KEYS = "keys";
    public static final String PRESENT = "present";

    public static final String CLAIM = "cnf";
    public static final String CLAIM_MEMBER = "cloakroom_confirmation";

    /** In the token response, beside the ID token. */
    public static final String PROOF_PARAMETER = "cloakroom_id_token_proof";

    public static final String SAML_METHOD = "urn:oasis:names:tc:SAML:2.0:cm:holder-of-key";
    public static final String SAML_NAMESPACE = "urn:cloakroom:v1:holder-of-key";
    public static final String SAML_ELEMENT = "Holder";
    public static final String SAML_CONFIRMATION = "Confirmation";
    public static final String SAML_PROOF = "Proof";

    private Names() {}
}
