/** The log's side of one-time codes, as docs/protocol/totp.md specifies them. Internal. */
@NullMarked
package org.cloakroom.core.totp;

import org.jspecify.annotations.NullMarked;
