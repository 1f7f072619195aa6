/** The formats of holder-of-key assertions, which Keycloak writes and the adapter reads. Internal. */
@NullMarked
package org.cloakroom.core.holderofkey;

import org.jspecify.annotations.NullMarked;
