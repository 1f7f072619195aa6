/** Records and Keycloak's events as one list, with names. */
@NullMarked
package org.cloakroom.cli.audit.timeline;

import org.jspecify.annotations.NullMarked;
