/** Password-based credentials, as docs/protocol/password-credentials.md specifies them. Internal. */
@NullMarked
package org.cloakroom.core.pbc;

import org.jspecify.annotations.NullMarked;
