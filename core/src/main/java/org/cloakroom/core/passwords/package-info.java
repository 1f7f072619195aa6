/** The log's side of a password login, as docs/protocol/passwords.md specifies it. Internal. */
@NullMarked
package org.cloakroom.core.passwords;

import org.jspecify.annotations.NullMarked;
