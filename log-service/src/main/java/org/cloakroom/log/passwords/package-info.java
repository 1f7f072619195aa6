/** The log's part in passwords. See docs/protocol/passwords.md. */
@NullMarked
package org.cloakroom.log.passwords;

import org.jspecify.annotations.NullMarked;
