/** Assertions that confirm the key of a login with a password-based credential. Internal. */
@NullMarked
package org.cloakroom.keycloak.holderofkey;

import org.jspecify.annotations.NullMarked;
