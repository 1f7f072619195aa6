/** What Keycloak and the log tell an auditor, checked against signed heads. */
@NullMarked
package org.cloakroom.cli.audit.source;

import org.jspecify.annotations.NullMarked;
