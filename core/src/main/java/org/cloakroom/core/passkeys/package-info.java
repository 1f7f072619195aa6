/** The log's side of a passkey login: docs/protocol/passkeys.md. Internal. */
@NullMarked
package org.cloakroom.core.passkeys;

import org.jspecify.annotations.NullMarked;
