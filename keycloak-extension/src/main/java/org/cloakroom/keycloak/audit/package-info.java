/** Keycloak's side of audited sign-on: the terms that it publishes, and what it tells auditors. */
@NullMarked
package org.cloakroom.keycloak.audit;

import org.jspecify.annotations.NullMarked;
