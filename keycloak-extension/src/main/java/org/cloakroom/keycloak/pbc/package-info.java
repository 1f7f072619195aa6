/** Logging in with a password that Keycloak never receives. Internal. */
@NullMarked
package org.cloakroom.keycloak.pbc;

import org.jspecify.annotations.NullMarked;
