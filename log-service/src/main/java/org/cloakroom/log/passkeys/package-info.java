/** The log's part in passkeys: presignatures, and its half of each signature. */
@NullMarked
package org.cloakroom.log.passkeys;

import org.jspecify.annotations.NullMarked;
