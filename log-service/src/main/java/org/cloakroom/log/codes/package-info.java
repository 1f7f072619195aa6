/** The log's part in one-time codes. See docs/protocol/totp.md. */
@NullMarked
package org.cloakroom.log.codes;

import org.jspecify.annotations.NullMarked;
