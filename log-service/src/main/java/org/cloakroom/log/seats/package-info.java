/** Shares that come from a vault or from other logs, and that move to another. See docs/protocol/several-logs.md. */
@NullMarked
package org.cloakroom.log.seats;

import org.jspecify.annotations.NullMarked;
